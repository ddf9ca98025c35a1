// Will git really start the gate here? Follows the way that git takes: hooks folder, hook file, manager, launcher.
import path from "node:path";
import { hooksDirInUse } from "../../git/hooks-config.ts";
import type { Repository } from "../../git/repository.ts";
import { otherWorktrees, submodules } from "../../git/worktrees.ts";
import { shellWord } from "../../support/shell.ts";
import { entryAt, isExecutable, realPath, scriptText } from "../disk.ts";
import { blocksIn } from "../husky-hooks.ts";
import { hasRunner } from "../husky-runner.ts";
import { usualHooks } from "../install.ts";
import { defaultHooks, GATED_HOOKS, type GatedHook, layout, shown } from "../layout.ts";
import { isGatedByManager, managerAdvice, managerThatWrote } from "../managers.ts";
import { InstallRecord } from "../record.ts";
import { hasMoved } from "../redirect.ts";
import { inPlaceHook, isIntact, redirectedHook, startsGate } from "../scripts.ts";
import { inspectSite, type Site } from "../site.ts";
import { type Check, failure, note, ok, REINSTALL, warning } from "./check.ts";
import { checkLauncher } from "./launcher.ts";
import { checkHusky, checkLineEnds, checkManager } from "./managers.ts";

interface Worktree {
  readonly site: Site;
  /** Where git looks for hooks. */
  readonly dir: string;
  /** For each hook that is installed, or once was. */
  readonly checks: ReadonlyMap<GatedHook, Check>;
}

export async function checkHooks(repository: Repository): Promise<Check[]> {
  const { site, dir, checks } = await checkWorktree(repository);
  const present = [...checks.keys()];
  if (present.length === 0) return [failure("The hooks are not installed.", REINSTALL)];

  const usual = await usualHooks(repository);
  const { installed } = new InstallRecord(repository);
  const absent = usual.filter((hook) => !present.includes(hook));
  const advice = site.huskyDir ? [] : managerAdvice(repository, present);
  const needsLauncher = present.some((hook) => startsGate(path.join(dir, hook)));
  return [
    ...checks.values(),
    ...absent.map((hook) => (installed.includes(hook) ? failure : warning)(`${hook} is not installed.`, REINSTALL)),
    ...advice.map(({ problem, remedy }) => warning(problem, remedy)),
    ...checkHuskysOwnHooks(site, dir),
    ...(hasMoved(repository)
      ? [warning("This clone has moved, so a linked worktree would not be checked.", REINSTALL)]
      : []),
    ...(await checkOtherPlaces(repository, repository.bare ? usual : present)),
    ...checkLauncher(repository, needsLauncher),
  ];
}

async function checkWorktree(repository: Repository): Promise<Worktree> {
  const [site, dir] = await Promise.all([inspectSite(repository), hooksDirInUse(repository)]);
  const checks = new Map<GatedHook, Check>();
  for (const hook of GATED_HOOKS) {
    const check = checkHook(site, dir, hook);
    if (check) checks.set(hook, check);
  }
  return { site, dir, checks };
}

/** A linked worktree can have another `core.hooksPath` or other files, and a submodule has hooks of its own. */
async function checkOtherPlaces(repository: Repository, hooks: readonly GatedHook[]): Promise<Check[]> {
  const expected = hooks.filter((hook) => hook !== "pre-receive");
  const unguarded = async (places: readonly Repository[]): Promise<string[]> => {
    const worktrees = await Promise.all(places.map(checkWorktree));
    return worktrees
      .filter(({ checks }) => expected.some((hook) => (checks.get(hook)?.status ?? "failure") === "failure"))
      .map(({ site }) => shown(repository, site.repository.root));
  };
  const fix = (folder: string): string => `Run: cd ${shellWord(folder)} && commitbrief install-hooks`;
  const [worktrees, modules] = await Promise.all([
    otherWorktrees(repository).then(unguarded),
    submodules(repository).then(unguarded),
  ]);
  return [
    ...worktrees.map((folder) => failure(`The hooks do not run in the worktree ${folder}.`, fix(folder))),
    ...modules.map((folder) => warning(`Commits inside the submodule ${folder} are not checked.`, fix(folder))),
  ];
}

/** Faults of the team's own husky hooks. Where ours run in front of husky, a missing runner does not stop the check. */
function checkHuskysOwnHooks({ repository, huskyDir, hooksDir }: Site, dir: string): Check[] {
  if (!huskyDir) return [];
  const lineEnds = GATED_HOOKS.flatMap((hook) => checkLineEnds(repository, path.join(huskyDir, hook)) ?? []);
  if (dir === hooksDir || hasRunner(huskyDir, "pre-commit")) return lineEnds;
  return [
    ...lineEnds,
    note("husky's own hooks do not run in this worktree until `npm install` or `install-hooks` has run here"),
  ];
}

/** Undefined when there is no sign that this hook was ever installed. */
function checkHook(site: Site, dir: string, hook: GatedHook): Check | undefined {
  const { repository, huskyDir } = site;
  const file = path.join(dir, hook);
  const name = shown(repository, file);
  if (startsGate(file) || isGatedByManager(repository, file, hook)) return checkFile(repository, file, hook);
  // A hook of ours that only hands over leads on to a manager or to husky.
  const handsOver = isExecutable(file) && scriptText(file) === redirectedHook(hook, false);
  if (handsOver && dir !== site.hooksDir) return checkHook(site, site.hooksDir, hook);
  if (huskyDir && dir === site.hooksDir && blocksIn(path.join(huskyDir, hook)).gate) {
    return checkHusky(repository, huskyDir, hook);
  }

  const { hooks, redirectedHooks } = layout(repository);
  const bypassed = [hooks, redirectedHooks].find((ours) => startsGate(path.join(ours, hook)));
  if (bypassed && realPath(bypassed) !== realPath(dir)) {
    const where = `git looks in ${shown(repository, dir)}, not in ${shown(repository, bypassed)}`;
    return failure(`${hook} does not run: ${where}.`, REINSTALL);
  }
  const author = managerThatWrote(file)?.name;
  // Only pre-commit runs the hook that it has set aside.
  if (author === "pre-commit" && startsGate(`${file}.legacy`)) return checkFile(repository, `${file}.legacy`, hook);
  // Someone else's hook, where there is a launcher, has most likely replaced ours.
  if (!entryAt(file) || !entryAt(layout(repository).launcher) || !defaultHooks(repository).includes(hook))
    return undefined;
  return failure(`${name}${author ? `, written by ${author},` : ""} does not start the check.`, REINSTALL);
}

function checkFile(repository: Repository, file: string, hook: GatedHook): Check {
  const name = shown(repository, file);
  if (!isExecutable(file)) return failure(`${name} is not executable.`, `Run: chmod +x ${shellWord(name)}`);
  const manager = managerThatWrote(file);
  if (manager) return checkManager(repository, manager, file, hook);
  if (!isIntact(file)) return failure(`${name} was edited or damaged, and may not start the check.`, REINSTALL);
  const isCurrent = [inPlaceHook(hook), redirectedHook(hook, true)].includes(scriptText(file));
  return isCurrent
    ? ok(`${hook} runs from ${name}`)
    : warning(`${name} was edited, or is from another version.`, REINSTALL);
}
