import type { Finding } from "./finding.ts";

/** Where an exception is written down. */
export type ExceptionSource =
  "comment" | "secret_allow" | "secret_patterns" | "allowed.yml" | ".gitleaks.toml" | ".gitleaksignore" | "baseline";

export interface Excuse {
  by: ExceptionSource;
  reason?: string;
}

/** A finding that does not count, with what excused it. */
export interface ExcusedFinding extends Finding, Excuse {}

/** The two counts of a report: `baselined` is one person's word, and `suppressed` all the rest. */
export function countExcused(excused: readonly Excuse[]): { suppressed: number; baselined: number } {
  const baselined = excused.filter(({ by }) => by === "baseline").length;
  return { suppressed: excused.length - baselined, baselined };
}

/** An exception as it is written down, whether or not anything is found that it excuses. */
export interface WrittenException {
  /** `setting` is a value that turns a check off or loosens it. */
  by: ExceptionSource | ".commitbriefignore" | "setting";
  /** Where it is written. */
  file: string;
  line?: number;
  /** What it applies to, in a few words. */
  covers: string;
  fingerprint?: string;
  reason?: string;
  until?: string;
  /** Why it has no effect, if it has none. */
  inactive?: string;
}
