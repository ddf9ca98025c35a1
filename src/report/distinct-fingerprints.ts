import type { Finding } from "../findings/finding.ts";
import { codeFingerprint } from "../findings/fingerprint.ts";

/**
 * `FINGERPRINT:N` for each finding, where N counts from the top of the file. Equal lines share a fingerprint, and both
 * forges show findings with equal fingerprints as one. A report of the Go tool has none, so its titles stand in.
 */
export function distinctFingerprints(findings: readonly Finding[]): Map<Finding, string> {
  const counts = new Map<string, number>();
  const numbered = findings
    .toSorted((a, b) => a.line - b.line)
    .map((finding) => {
      const shared = finding.fingerprint || codeFingerprint(finding.file, finding.rule_id, finding.title);
      const count = (counts.get(shared) ?? 0) + 1;
      counts.set(shared, count);
      return [finding, `${shared}:${count}`] as const;
    });
  return new Map(numbered);
}
