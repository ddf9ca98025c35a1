// The findings that were last shown to the user, so that `commitbrief allow` can offer them and name their files.
import { snapshotFile } from "../config/snapshot.ts";
import type { Finding } from "../findings/finding.ts";
import type { Repository } from "../git/repository.ts";
import { readOptionalFile, writeFileAtomic } from "../support/files.ts";

const MOST_KEPT = 1000;

export type BlockingFinding = Pick<Finding, "fingerprint" | "file" | "line" | "rule_id" | "title">;

/** The findings must be fit to show. */
export function rememberBlock(repository: Repository, findings: readonly BlockingFinding[]): void {
  if (findings.length === 0) return;
  const kept = findings
    .slice(0, MOST_KEPT)
    .map(({ fingerprint, file, line, rule_id, title }) => ({ fingerprint, file, line, rule_id, title }));
  try {
    writeFileAtomic(snapshotFile(repository, "last-block"), JSON.stringify(kept), 0o600);
  } catch {
    // A read-only git directory must not hide the block itself.
  }
}

export function readLastBlock(repository: Repository): BlockingFinding[] {
  try {
    const findings: BlockingFinding[] = JSON.parse(String(readOptionalFile(snapshotFile(repository, "last-block"))));
    return findings.filter(({ fingerprint, file, title }) =>
      [fingerprint, file, title].every((each) => typeof each === "string"),
    );
  } catch {
    return []; // Missing or damaged: there is nothing to offer.
  }
}
