import type { Repository } from "../git/repository.ts";
import { uninstallFromHusky } from "./husky.ts";
import { removeKeptFolder, uninstallInPlace } from "./in-place.ts";
import { installedHooks } from "./install.ts";
import { type GatedHook, layout } from "./layout.ts";
import { managersInUse } from "./managers.ts";
import { removeProgram } from "./program.ts";
import { InstallRecord } from "./record.ts";
import { installRedirect, redirectedHooks, removeRedirect } from "./redirect.ts";
import { switchOffReview } from "./review-on-push.ts";
import { inspectSite } from "./site.ts";
import { type Plan, removeIfEmpty } from "./steps.ts";

/** Removes these hooks, and with the last one everything else. The hooks go before the program that they start. */
export async function planUninstall(repository: Repository, hooks: readonly GatedHook[]): Promise<Plan> {
  const site = await inspectSite(repository);
  const record = new InstallRecord(repository);
  const stays = (hook: GatedHook): boolean => !hooks.includes(hook);
  const redirected = redirectedHooks(repository).filter(stays);
  const last = !(await installedHooks(repository)).some(stays);

  const husky = await uninstallFromHusky(site, record, hooks, last);
  const steps = [
    ...husky.steps,
    ...(hooks.includes("pre-push") || last ? switchOffReview(repository, record) : []),
    ...hooks.flatMap((hook) => uninstallInPlace(repository, hook)),
    ...(await (redirected.length > 0
      ? installRedirect(repository, redirected, site.hooksDir)
      : removeRedirect(repository))),
  ];
  if (last) {
    steps.push(
      ...removeKeptFolder(repository),
      ...record.removeCreatedFolders(),
      ...removeProgram(repository),
      ...removeIfEmpty(layout(repository).state),
    );
  }
  const recipes = managersInUse(repository)
    .filter(({ lists }) => hooks.some(lists))
    .map(({ configFile }) => `${configFile} still starts commitbrief. Take that entry out too.`);
  return { steps, notes: [...husky.notes, ...recipes] };
}
