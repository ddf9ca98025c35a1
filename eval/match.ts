// Which findings are the labelled bugs.
import type { Finding } from "../src/findings/finding.ts";
import { isAtLeast } from "../src/findings/severity.ts";
import type { Expected } from "./fixtures.ts";

export type Reported = Pick<Finding, "file" | "line" | "severity">;

const LINE_TOLERANCE = 3;

function fits(finding: Reported, bug: Expected): boolean {
  const isNear = finding.file === bug.file && Math.abs(finding.line - bug.line) <= LINE_TOLERANCE;
  return isNear && isAtLeast(finding.severity, bug.severity);
}

/** The size of the largest one-to-one matching, which does not depend on the order of the findings. */
export function countMatches(bugs: readonly Expected[], findings: readonly Reported[]): number {
  const bugOf = new Map<number, Expected>();
  // A bug may take a finding from another bug, if that one can move to a different finding.
  const place = (bug: Expected, tried: Set<number>): boolean =>
    findings.some((finding, index) => {
      if (tried.has(index) || !fits(finding, bug)) return false;
      tried.add(index);
      const holder = bugOf.get(index);
      if (holder && !place(holder, tried)) return false;
      bugOf.set(index, bug);
      return true;
    });
  return bugs.filter((bug) => place(bug, new Set())).length;
}
