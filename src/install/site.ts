// How hooks are arranged in a repository, and which way of installing suits it. See adr/0020.
import fs from "node:fs";
import path from "node:path";
import { type HooksPath, readHooksPath, trackedFiles } from "../git/hooks-config.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";
import { entryAt, namesIn, realPath } from "./disk.ts";
import { blocksIn } from "./husky-hooks.ts";
import { type GatedHook, layout } from "./layout.ts";
import { isRedirected, OUR_HOOKS_PATH } from "./redirect.ts";
import { isOurScript } from "./scripts.ts";

export interface Site {
  readonly repository: Repository;
  /** The user's own setting. */
  readonly hooksPath: HooksPath | undefined;
  /** Where git looks for hooks, or would without our redirect. */
  readonly hooksDir: string;
  /** The folder of husky's hook files, when husky is switched on. */
  readonly huskyDir: string | undefined;
  readonly redirected: boolean;
}

export type Method = "in-place" | "redirect" | "husky";

export type Manager = "native" | "husky";

export async function inspectSite(repository: Repository): Promise<Site> {
  const [hooksPath, redirected] = await Promise.all([
    readHooksPath(repository, OUR_HOOKS_PATH),
    isRedirected(repository),
  ]);
  const hooksDir = hooksPath ? path.resolve(repository.root, hooksPath.value) : layout(repository).hooks;
  // husky 9 sets a relative path that ends in `_`.
  const isHusky = hooksPath && !path.isAbsolute(hooksPath.value) && path.basename(hooksDir) === "_";
  return { repository, hooksPath, hooksDir, huskyDir: isHusky ? path.dirname(hooksDir) : undefined, redirected };
}

/** The file that git would run for this hook if commitbrief were not installed. */
export function usersHook({ repository, hooksDir }: Site, hook: string): string {
  const file = path.join(hooksDir, hook);
  return isOurScript(file) ? path.join(layout(repository).keptHooks, hook) : file;
}

export async function chooseMethod(site: Site, hooks: readonly GatedHook[], manager?: Manager): Promise<Method> {
  if (manager === "husky") {
    const obstacle = obstacleToHusky(site, hooks);
    if (obstacle) throw new UserError(obstacle, { hint: "Leave out `--manager husky`." });
    return "husky";
  }
  const { huskyDir, redirected } = site;
  if (!manager && huskyDir && fs.existsSync(huskyDir) && !obstacleToHusky(site, hooks)) {
    // After `--manager native` there is a redirect and no block. Running the command again must not add one.
    if (!redirected || hooks.some((hook) => blocksIn(path.join(huskyDir, hook)).gate)) return "husky";
  }
  if (!redirected && suitsInPlace(site, hooks) && !(await expectsHusky(site.repository))) return "in-place";
  const scope = site.hooksPath?.scope;
  if (scope !== "worktree" && scope !== "command") return "redirect";
  throw new UserError(`core.hooksPath is set for this ${scope} alone, which outranks the repository's config.`, {
    hint: "Find it with `git config --show-origin core.hooksPath`, move it to the repository's config, and run this again.",
  });
}

function obstacleToHusky({ repository, huskyDir }: Site, hooks: readonly GatedHook[]): string | undefined {
  if (repository.bare || hooks.includes("pre-receive")) return "husky does not run hooks on the receiving side.";
  const linked = hooks.find((hook) => huskyDir && entryAt(path.join(huskyDir, hook))?.isSymbolicLink());
  return linked && `husky's ${linked} hook is a link, and the file behind it may have other uses.`;
}

/** Only git's own folder is ours to change, and only a hook that no other hook is a link to. */
function suitsInPlace({ repository, hooksDir }: Site, hooks: readonly GatedHook[]): boolean {
  const own = layout(repository).hooks;
  if (entryAt(own)?.isSymbolicLink() || realPath(hooksDir) !== realPath(own)) return false;
  const linkTargets = namesIn(own)
    .map((name) => path.join(own, name))
    .filter((file) => entryAt(file)?.isSymbolicLink())
    .map((link) => path.resolve(own, fs.readlinkSync(link)));
  return !hooks.some((hook) => linkTargets.includes(path.join(own, hook)));
}

/** In a fresh clone husky is still off, and the next `npm install` will retire git's own folder. */
async function expectsHusky(repository: Repository): Promise<boolean> {
  const found = await trackedFiles(repository, "**/.husky/*");
  return found.some((file) => !/(^|\/)(node_modules|vendor|third_party)\//.test(file));
}
