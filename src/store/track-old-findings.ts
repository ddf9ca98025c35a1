// Version 0.1.0 stored findings without anchors. They get theirs from the reviewed blob when they are first followed.
import type { Repository } from "../git/repository.ts";
import { codeOf } from "./anchors.ts";
import { changeId, isDeletion, writeFileReview } from "./file-reviews.ts";
import type { Flagged } from "./flagged.ts";
import { SourceReader } from "./source-reader.ts";
import { type StoredFinding, type Tracking, track } from "./stored-finding.ts";

export async function trackOldFindings(repository: Repository, { blob, review }: Flagged): Promise<Flagged> {
  const reader = new SourceReader(repository);
  const lines = isDeletion(review) ? [] : await reader.blob(blob).finally(() => reader.close());
  const code = lines && codeOf(lines);
  // Which lines had changed was not stored, so it takes a review of the same change to show them again.
  const cause = [changeId(review.from.at(-1) ?? "", blob)];
  const findings = review.findings.map((finding) => ({
    ...finding,
    tracking: finding.tracking ?? { ...(code ? track(finding, code) : trackBySnippet(finding)), cause },
  }));
  const tracked = { ...review, findings };
  // The blob of an unstaged review may yet be staged.
  if (code) writeFileReview(repository, blob, tracked);
  return { blob, review: tracked };
}

/** Without the blob the surroundings are unknown, so in any other version the finding can only be stale or gone. */
function trackBySnippet(finding: StoredFinding): Tracking {
  const lines = (finding.snippet ?? "").split("\n");
  return track({ ...finding, line: 1, line_end: lines.length }, codeOf(lines));
}
