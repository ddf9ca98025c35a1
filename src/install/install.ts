import { resolveConfig } from "../config/resolve.ts";
import type { Repository } from "../git/repository.ts";
import { tooOldGit } from "../git/version.ts";
import { otherWorktrees } from "../git/worktrees.ts";
import type { Agent } from "./agents/entries.ts";
import { installAgent } from "./agents/settings.ts";
import { attempt } from "./doctor/check.ts";
import { checkGitleaks } from "./doctor/settings.ts";
import { huskyHooks, installWithHusky } from "./husky.ts";
import { hooksInPlace, installInPlace, removeKeptFolder, uninstallInPlace } from "./in-place.ts";
import { defaultHooks, GATED_HOOKS, type GatedHook, layout } from "./layout.ts";
import { isGatedByManager, managerAdvice } from "./managers.ts";
import { installProgram, type Program } from "./program.ts";
import { InstallRecord } from "./record.ts";
import { installRedirect, redirectedHooks, removeRedirect } from "./redirect.ts";
import { switchOnReview } from "./review-on-push.ts";
import { chooseMethod, inspectSite, type Manager, type Method, type Site, usersHook } from "./site.ts";
import { NOTHING_TO_DO, type Plan, type Step } from "./steps.ts";

export interface InstallRequest {
  readonly program: Program;
  /** Added to those that are installed already. */
  readonly hooks: readonly GatedHook[];
  readonly agents?: readonly Agent[];
  readonly manager?: Manager;
  readonly reviewOnPush?: boolean;
}

/** The program comes before the hooks that start it, and an earlier installation goes only once this one works. */
export async function planInstall(repository: Repository, request: InstallRequest): Promise<Plan> {
  const tooOld = await tooOldGit(repository);
  if (tooOld) throw tooOld;
  const site = await inspectSite(repository);
  const record = new InstallRecord(repository);
  const installed = [...hooksInPlace(repository), ...redirectedHooks(repository)];
  const hooks = GATED_HOOKS.filter((hook) => request.hooks.includes(hook) || installed.includes(hook));
  const method = await chooseMethod(site, hooks, request.manager);
  const plan = await planHooks(site, record, method, hooks);
  const review = request.reviewOnPush ? await switchOnReview(repository, record, hooks) : NOTHING_TO_DO;
  const agents = [...new Set(request.agents)].map((agent) => installAgent(repository, record, agent));
  record.installed = [...record.installed, ...hooks, ...(request.agents ?? [])];
  return {
    steps: [
      ...record.save(),
      ...installProgram(repository, request.program),
      ...plan.steps,
      ...(method === "in-place" ? [] : leaveGitHooksFolder(repository)),
      ...(method === "in-place" ? await removeRedirect(repository) : []),
      ...[review, ...agents].flatMap(({ steps }) => steps),
    ],
    notes: [...[plan, review, ...agents].flatMap(({ notes }) => notes), ...(await gitleaksNotes(repository))],
  };
}

/** A config that does not load is no reason to leave a clone without hooks. They will report it, and so does this. */
async function gitleaksNotes(repository: Repository): Promise<string[]> {
  const checks = await attempt(async () => checkGitleaks(await resolveConfig(repository)));
  const lines = checks.map((check) => (check.status === "failure" ? `${check.text}\n${check.fix}` : check.text));
  return lines.length > 0 ? [lines.join("\n")] : [];
}

/** A bare repository receives pushes. If it has worktrees, commits are made in it too. */
export async function usualHooks(repository: Repository): Promise<readonly GatedHook[]> {
  return repository.bare && (await otherWorktrees(repository)).length > 0 ? GATED_HOOKS : defaultHooks(repository);
}

/** The hooks in which a script or a block of ours starts the gate. */
export async function installedHooks(repository: Repository): Promise<GatedHook[]> {
  const { huskyDir } = await inspectSite(repository);
  const found = [
    ...hooksInPlace(repository),
    ...redirectedHooks(repository),
    ...(huskyDir ? huskyHooks(huskyDir) : []),
  ];
  return GATED_HOOKS.filter((hook) => found.includes(hook));
}

async function planHooks(site: Site, record: InstallRecord, method: Method, hooks: GatedHook[]): Promise<Plan> {
  if (method === "husky") return installWithHusky(site, record, hooks);
  const { repository, hooksDir } = site;
  const notes = managerAdvice(repository, hooks).map(({ problem, remedy }) => `${problem}\n${remedy}`);
  const needed = hooks.filter((hook) => !isGatedByManager(repository, usersHook(site, hook), hook));
  if (method === "redirect") return { steps: await installRedirect(repository, needed, hooksDir), notes };
  record.addFolderIfMissing(layout(repository).hooks);
  return {
    steps: hooks.flatMap((hook) => (needed.includes(hook) ? installInPlace : uninstallInPlace)(repository, hook)),
    notes,
  };
}

function leaveGitHooksFolder(repository: Repository): Step[] {
  return [...GATED_HOOKS.flatMap((hook) => uninstallInPlace(repository, hook)), ...removeKeptFolder(repository)];
}
