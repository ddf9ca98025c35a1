import { scanChanges } from "../audit/scan-changes.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { openRepository } from "../git/repository.ts";
import { type GitContext, offline } from "../git/run.ts";
import { stagedChanges } from "../git/staged.ts";
import type { ChangeSet } from "../guard/follow-change.ts";
import { plural } from "../support/text.ts";
import { type HookResult, runChecks, unlessSkipped } from "./checks.ts";
import { readFeed, repositoryOfHook } from "./feed.ts";
import { checkStaged } from "./review-check.ts";
import { checkSecrets } from "./secret-check.ts";

export async function preCommit(context: GitContext, args: readonly string[]): Promise<HookResult> {
  const isFed = args.includes("--feed");
  const repository = offline((isFed && repositoryOfHook(context)) || (await openRepository(context)));
  const config = await loadOfflineConfig(repository);

  let staged: ChangeSet = { changes: [] };
  return runChecks([
    () =>
      checkSecrets(repository, config, async (scan) => {
        const feed = isFed ? readFeed() : undefined;
        const changes = await stagedChanges(repository, feed?.changes);
        staged = { changes, blobs: feed?.blobs };
        await scanChanges(repository, scan, [changes.map((change) => ({ change }))], feed?.blobs);
        return { covered: plural(scan.files.size, "file"), situation: { action: "commit", changes } };
      }),
    ...unlessSkipped(repository.env, [() => checkStaged(repository, config, staged)]),
  ]);
}
