/** From the gravest down. */
export const SEVERITIES = ["critical", "high", "medium", "low", "info"] as const;

export type Severity = (typeof SEVERITIES)[number];

export function isSeverity(text: string): text is Severity {
  return (SEVERITIES as readonly string[]).includes(text);
}

/** Sorts the gravest first. */
export function compareSeverity(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return compareSeverity(severity, floor) <= 0;
}

/** What `--fail-on` takes. */
export type FailOn = Severity | "any" | "none";

export function failsOn(findings: readonly { severity: Severity }[], failOn: FailOn): boolean {
  return failOn !== "none" && findings.some(({ severity }) => failOn === "any" || isAtLeast(severity, failOn));
}
