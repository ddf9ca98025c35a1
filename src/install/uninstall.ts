import type { Repository } from "../git/repository.ts";
import type { Agent } from "./agents/entries.ts";
import { installedAgents, uninstallAgent } from "./agents/settings.ts";
import { uninstallFromHusky } from "./husky.ts";
import { removeKeptFolder, uninstallInPlace } from "./in-place.ts";
import { installedHooks } from "./install.ts";
import { type GatedHook, layout } from "./layout.ts";
import { managersInUse, namesGate } from "./managers.ts";
import { removeProgram } from "./program.ts";
import { InstallRecord } from "./record.ts";
import { installRedirect, redirectedHooks, removeRedirect } from "./redirect.ts";
import { switchOffReview } from "./review-on-push.ts";
import { inspectSite } from "./site.ts";
import { type Plan, removeIfEmpty } from "./steps.ts";

/** Removes these hooks and agents, and with the last one everything else. The program that they start goes last. */
export async function planUninstall(
  repository: Repository,
  hooks: readonly GatedHook[],
  agents: readonly Agent[] = [],
): Promise<Plan> {
  const record = new InstallRecord(repository);
  const remaining = record.installed.filter((name) => ![...hooks, ...agents].some((removed) => removed === name));
  const wasRecorded = remaining.length < record.installed.length;
  record.installed = remaining;
  const first = [
    ...(wasRecorded ? record.save() : []),
    ...agents.flatMap((agent) => uninstallAgent(repository, record, agent)),
  ];
  if (hooks.length === 0) return { steps: first, notes: [] };

  const site = await inspectSite(repository);
  const stays = (hook: GatedHook): boolean => !hooks.includes(hook);
  const redirected = redirectedHooks(repository).filter(stays);
  const last = !(await installedHooks(repository)).some(stays);

  const husky = await uninstallFromHusky(site, record, hooks, last);
  const steps = [
    ...first,
    ...husky.steps,
    ...(hooks.includes("pre-push") || last ? switchOffReview(repository, record) : []),
    ...hooks.flatMap((hook) => uninstallInPlace(repository, hook)),
    ...(await (redirected.length > 0
      ? installRedirect(repository, redirected, site.hooksDir)
      : removeRedirect(repository))),
  ];
  if (last) steps.push(...removeKeptFolder(repository));
  if (last && installedAgents(repository).every((agent) => agents.includes(agent))) {
    steps.push(
      ...record.removeCreatedFolders(),
      ...removeProgram(repository),
      ...removeIfEmpty(layout(repository).state),
    );
  }
  const recipes = managersInUse(repository)
    .filter(({ config }) => hooks.some((hook) => namesGate(config, hook)))
    .map(({ configFile }) => `${configFile} still starts commitbrief. Take that entry out too.`);
  return { steps, notes: [...husky.notes, ...recipes] };
}
