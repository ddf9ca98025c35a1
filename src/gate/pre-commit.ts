import { scanChanges } from "../audit/scan-changes.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { openRepository } from "../git/repository.ts";
import { type GitContext, offline } from "../git/run.ts";
import { stagedChanges } from "../git/staged.ts";
import type { FileVersion } from "../guard/stored-findings.ts";
import { plural } from "../support/text.ts";
import { type HookResult, runChecks, unlessSkipped } from "./checks.ts";
import { readFeed, repositoryOfHook } from "./feed.ts";
import { checkSecrets } from "./secret-check.ts";
import { judgeStoredFindings } from "./stored-findings.ts";

export async function preCommit(context: GitContext, args: readonly string[]): Promise<HookResult> {
  const isFed = args.includes("--feed");
  const repository = offline((isFed && repositoryOfHook(context)) || (await openRepository(context)));
  const config = await loadOfflineConfig(repository);

  let versions: FileVersion[] = [];
  return runChecks([
    () =>
      checkSecrets(repository, config, async (scan) => {
        const feed = isFed ? readFeed() : undefined;
        const changes = await stagedChanges(repository, feed?.changes);
        versions = changes.map(({ path, newBlob }) => ({ path, newBlob, content: feed?.blobs.get(newBlob ?? "") }));
        await scanChanges(repository, scan, [changes.map((change) => ({ change }))], feed?.blobs);
        return { covered: plural(scan.files.size, "file"), situation: { action: "commit", changes } };
      }),
    ...unlessSkipped(repository.env, [() => judgeStoredFindings(repository, config, versions, "commit")]),
  ]);
}
