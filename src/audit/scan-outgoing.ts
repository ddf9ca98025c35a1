import { isNullId } from "../git/changes.ts";
import { filesOutsideCommits, type Outgoing } from "../git/outgoing.ts";
import type { Repository } from "../git/repository.ts";
import type { Scan } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";
import { scanCommits } from "./scan-commits.ts";

/** Scans all that a push would publish: added lines, new file names and ref names, and messages. */
export async function scanOutgoing(repository: Repository, scan: Scan, { tips, commits }: Outgoing): Promise<void> {
  for (const { ref, oldId, tagMessages } of tips) {
    if (oldId === undefined || isNullId(oldId)) scan.scanText(ref, { part: "ref name", file: ref });
    for (const message of tagMessages) scan.scanText(message, { part: "tag message", file: ref });
  }
  scan.scanCommitTexts(commits);

  const ids = commits.map(({ id }) => id);
  await scanCommits(repository, scan, ids);
  for (const tip of tips.filter(({ target }) => target.type !== "commit")) {
    const files = await filesOutsideCommits(repository, tip);
    await scanChanges(repository, scan, [files.map((change) => ({ change }))]);
  }
}
