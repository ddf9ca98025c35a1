// Both ends of a push: pre-push on the sender, pre-receive on the server.
import { scanOutgoing } from "../audit/scan-commits.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { findOutgoing, type Outgoing } from "../git/outgoing.ts";
import { listRefs, resolveRevision } from "../git/refs.ts";
import { type RefUpdate, remoteState } from "../git/remote-refs.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { type GitContext, offline } from "../git/run.ts";
import { plural } from "../support/text.ts";
import { type HookResult, runChecks, unlessSkipped } from "./checks.ts";
import { checkPush } from "./push-check.ts";
import { frameworkPush, parsePushLines, parseReceiveLines } from "./ref-lists.ts";
import { checkSecrets } from "./secret-check.ts";

/** `args` are the remote's name and URL. */
export async function prePush(context: GitContext, args: readonly string[], input: string): Promise<HookResult> {
  const repository = offline(await openRepository(context));
  const { env } = repository;
  const config = await loadOfflineConfig(repository);
  const listed = parsePushLines(input);
  const { updates, bases } = listed.length > 0 ? { updates: listed, bases: [] } : await fromFramework(repository);
  // So it is when the remote is up to date, and when a hook manager keeps git's input to itself.
  if (updates.length === 0)
    return runChecks([() => ({ blocked: false, message: "no refs were given, so nothing was checked" })]);

  const [name = env.PRE_COMMIT_REMOTE_NAME, url = env.PRE_COMMIT_REMOTE_URL] = args;
  let outgoing: Outgoing = { tips: [], commits: [] };
  return runChecks([
    () =>
      checkSecrets(repository, config, async (scan) => {
        const { tips, isStale } = await remoteState(repository, { name, url }, updates);
        outgoing = await findOutgoing(repository, updates, [...tips, ...bases]);
        await scanOutgoing(repository, scan, outgoing);
        return { covered: describe(outgoing), situation: { action: "push", outgoing, isStale } };
      }),
    ...unlessSkipped(env, [() => checkPush(repository, config, outgoing)]),
  ]);
}

/** A server has no stored reviews, and takes its config from its own files, never from what is pushed. */
export async function preReceive(context: GitContext, input: string): Promise<HookResult> {
  const repository = offline(await openRepository(context));
  const config = await loadOfflineConfig(repository);
  return runChecks([
    () =>
      checkSecrets(repository, config, async (scan) => {
        const held = (await listRefs(repository)).map(({ id }) => id);
        const outgoing = await findOutgoing(repository, parseReceiveLines(input), held);
        await scanOutgoing(repository, scan, outgoing);
        return { covered: describe(outgoing), situation: { action: "receive", outgoing } };
      }),
  ]);
}

async function fromFramework(repository: Repository): Promise<{ updates: RefUpdate[]; bases: string[] }> {
  const push = frameworkPush(repository.env);
  if (!push) return { updates: [], bases: [] };
  return {
    updates: [{ ref: push.ref, newId: await resolveRevision(repository, push.revision) }],
    bases: push.base === undefined ? [] : [await resolveRevision(repository, push.base)],
  };
}

function describe({ commits, tips }: Outgoing): string {
  const tags = tips.filter(({ tagMessages, target }) => tagMessages.length > 0 || target.type !== "commit").length;
  return plural(commits.length, "commit") + (tags > 0 ? ` and ${plural(tags, "tag")}` : "");
}
