// What would block the work in hand, were it committed and pushed as it lies. A coding agent is told so when it stops.
import { loadOfflineConfig } from "../config/settings.ts";
import { type Finding, sortFindings } from "../findings/finding.ts";
import { findOutgoing } from "../git/outgoing.ts";
import { pushedBranches } from "../git/pushed-branches.ts";
import { emptyTree, headCommit, listRefs } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { changesInDiff } from "../git/user-diff.ts";
import { offenders } from "../policy/judgement.ts";
import { loadHookPolicy } from "../policy/load.ts";
import { judgeStoredFindings, usesStore } from "./stored-findings.ts";

/** The stored findings that breach the policy, in the tracked files that differ from what has been pushed. */
export async function blockingInWorkTree(repository: Repository): Promise<Finding[]> {
  const config = await loadOfflineConfig(repository);
  if (!usesStore(repository, config)) return [];
  const policy = await loadHookPolicy(repository, config);
  const changes = await changesInDiff(repository, {
    options: [],
    operands: [await lastPushed(repository)],
    pathspecs: [],
  });
  const { judgement } = await judgeStoredFindings(repository, config, policy, [{ changes }]);
  return sortFindings(offenders(judgement));
}

/** The nearest commit behind HEAD that a remote has, or the empty tree. */
async function lastPushed(repository: Repository): Promise<string> {
  const head = await headCommit(repository);
  if (head === undefined) return emptyTree(repository);
  const pushed = (await listRefs(repository, "refs/remotes")).map(({ id }) => id);
  const [branch] = await pushedBranches(
    repository,
    await findOutgoing(repository, [{ ref: "HEAD", newId: head }], pushed),
  );
  return branch?.base ?? head;
}
