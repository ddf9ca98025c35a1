// Which findings are the labelled bugs.
import type { Finding } from "../src/findings/finding.ts";
import { isAtLeast, type Severity } from "../src/findings/severity.ts";

export type Reported = Pick<Finding, "file" | "line" | "severity">;

export type Place = Pick<Finding, "file" | "line">;

export interface Bug extends Place {
  /** The lowest that counts as a match. */
  readonly severity: Severity;
  /** Other places at which a finding counts. */
  readonly elsewhere?: readonly Place[];
}

const LINE_TOLERANCE = 3;

function fits(finding: Reported, bug: Bug): boolean {
  const isNear = ({ file, line }: Place) => finding.file === file && Math.abs(finding.line - line) <= LINE_TOLERANCE;
  return [bug, ...(bug.elsewhere ?? [])].some(isNear) && isAtLeast(finding.severity, bug.severity);
}

/** The size of the largest one-to-one matching, which does not depend on the order of the findings. */
export function countMatches(bugs: readonly Bug[], findings: readonly Reported[]): number {
  const bugOf = new Map<number, Bug>();
  // A bug may take a finding from another bug, if that one can move to a different finding.
  const place = (bug: Bug, tried: Set<number>): boolean =>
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
