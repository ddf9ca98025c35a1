/** One finding that a person has excused, in allowed.yml or in the baseline. */
export interface Acceptance {
  /** Names the finding. The file and the rule are there for the reader. */
  readonly fingerprint: string;
  readonly file?: string;
  readonly rule_id?: string;
  readonly reason?: string;
  /** The last day on which it holds. */
  readonly until?: string;
}

/** Days are in UTC, so that a laptop and CI agree on when one ends. */
export function hasExpired({ until }: Pick<Acceptance, "until">): boolean {
  return until !== undefined && until < new Date().toISOString().slice(0, 10);
}

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}
