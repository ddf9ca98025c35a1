import type { Finding } from "../findings/finding.ts";
import { compareSeverity } from "../findings/severity.ts";
import type { FilePatch } from "./diff/patch.ts";

/** A finding with the patch that it is about. The model may have named a file that is in none. */
export interface LocatedFinding {
  readonly finding: Finding;
  readonly patch: FilePatch | undefined;
  /** The blob of each file that the finding's `related` names. */
  readonly relatedBlobs?: ReadonlyMap<string, string>;
}

/** The finding as a report shows it: in a commit walk, with the commit that it came from. */
export function withCommit({ finding, patch }: LocatedFinding): Finding {
  if (!patch?.commit) return finding;
  const { id: commit, author, date } = patch.commit;
  return { ...finding, commit, author, date };
}

/** One finding for each rule on a line: the gravest, and of those the first. Parts overlap, and models repeat. */
export function withoutRepeats(findings: readonly LocatedFinding[]): LocatedFinding[] {
  const seen = new Set<string>();
  return findings
    .toSorted((a, b) => compareSeverity(a.finding.severity, b.finding.severity))
    .filter(({ finding, patch }) => {
      const key = `${finding.fingerprint} ${finding.line} ${patch?.commit?.id} ${patch?.change?.newBlob}`;
      return !seen.has(key) && seen.add(key);
    });
}
