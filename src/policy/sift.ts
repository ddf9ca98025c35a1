import type { Finding } from "../findings/finding.ts";
import { findIgnoreComment } from "./ignore-comments.ts";

export interface Sifted {
  readonly findings: Finding[];
  readonly suppressed: number;
  readonly baselined: number;
}

/**
 * Takes out what an ignore comment covers, then what the baseline accepts.
 * `lineOf` gives a line, counted from 1, of the version of the file that was reviewed.
 */
export function sift(
  findings: readonly Finding[],
  lineOf: (file: string, line: number) => string | undefined,
  baseline: ReadonlySet<string>,
): Sifted {
  const standing = findings.filter(
    (finding) =>
      !findIgnoreComment(finding, lineOf(finding.file, finding.line - 1), lineOf(finding.file, finding.line)),
  );
  const kept = standing.filter(({ fingerprint }) => !baseline.has(fingerprint));
  return { findings: kept, suppressed: findings.length - standing.length, baselined: standing.length - kept.length };
}
