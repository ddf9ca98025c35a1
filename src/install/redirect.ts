// Installs without touching a hooks folder that is committed, shared or someone else's: git is pointed at a folder
// of ours, whose scripts hand over to it. The user's own `core.hooksPath` stays where it is, overridden by an include.
import path from "node:path";
import { readLocalConfig, writeLocalConfig } from "../git/hooks-config.ts";
import { mainRoot, type Repository } from "../git/repository.ts";
import { readOptionalFile } from "../support/files.ts";
import { entryAt, realPath } from "./disk.ts";
import { ALL_HOOKS, CLIENT_HOOKS, GATED_HOOKS, type GatedHook, layout, shown, withSlashes } from "./layout.ts";
import { redirectedHook, startsGate } from "./scripts.ts";
import { EXECUTABLE, grouped, remove, type Step, write } from "./steps.ts";

/** Matches the values of `core.hooksPath` that are ours. */
export const OUR_HOOKS_PATH = "commitbrief/hooks$";

/** Always true. A section of its own is added at the end of the file, where it outranks any later `git config`. */
const INCLUDE_KEY = "includeIf.gitdir:**.path";
const INCLUDED_FILE = "commitbrief/redirect/config";

export async function isRedirected(repository: Repository): Promise<boolean> {
  return (await readLocalConfig(repository, INCLUDE_KEY)) === INCLUDED_FILE;
}

export function redirectedHooks(repository: Repository): GatedHook[] {
  return GATED_HOOKS.filter((hook) => startsGate(path.join(layout(repository).redirectedHooks, hook)));
}

/** Whether the clone has left the place for which the redirect was written. Only its main worktree follows a move. */
export function hasMoved(repository: Repository): boolean {
  const written = readOptionalFile(path.join(layout(repository).redirectConfig, "here"))?.toString();
  return written !== undefined && written !== configFiles(repository).here;
}

/** `earlierDir` is where git would look for hooks otherwise. */
export async function installRedirect(
  repository: Repository,
  gated: readonly string[],
  earlierDir: string,
): Promise<Step[]> {
  const { redirectedHooks: dir, redirectConfig } = layout(repository);
  const hooks = ALL_HOOKS.filter(
    (hook) => gated.includes(hook) || CLIENT_HOOKS.includes(hook) || entryAt(path.join(earlierDir, hook)),
  );
  const scripts = ALL_HOOKS.flatMap((hook) =>
    hooks.includes(hook)
      ? write(path.join(dir, hook), redirectedHook(hook, gated.includes(hook)), EXECUTABLE)
      : remove(path.join(dir, hook)),
  );
  const config = Object.entries(configFiles(repository)).flatMap(([name, text]) =>
    write(path.join(redirectConfig, name), text),
  );
  const include = { apply: () => writeLocalConfig(repository, INCLUDE_KEY, INCLUDED_FILE) };
  return [
    ...grouped(
      `write hooks in ${shown(repository, dir)} that also run those in ${shown(repository, earlierDir)}`,
      scripts,
    ),
    ...grouped("point git at them, in this clone only", [
      ...config,
      ...((await isRedirected(repository)) ? [] : [include]),
    ]),
  ];
}

export async function removeRedirect(repository: Repository): Promise<Step[]> {
  const { redirectedHooks: dir, redirectConfig } = layout(repository);
  const exclude = { apply: () => writeLocalConfig(repository, INCLUDE_KEY, undefined) };
  return grouped(`remove ${shown(repository, dir)} and point git at your own hooks again`, [
    ...((await isRedirected(repository)) ? [exclude] : []),
    ...remove(redirectConfig),
    ...remove(dir),
  ]);
}

/**
 * Only an absolute `core.hooksPath` holds in every worktree, and only a relative one after a move. So the absolute one
 * applies while the repository is where it was, and the relative one takes over in the main worktree once it is not.
 */
function configFiles(repository: Repository): Record<string, string> {
  const commonDir = realPath(repository.commonDir);
  const absolute = path.join(commonDir, "commitbrief", "hooks");
  const hooksPath = (dir: string): string => `[core]\n\thooksPath = ${quoted(dir)}\n`;
  const includeIf = (gitDir: string, file: string): string =>
    `[includeIf ${quoted(`gitdir:${gitDir}`)}]\n\tpath = ${file}\n`;
  const here = literalGlob(withSlashes(commonDir));
  return {
    here: hooksPath(withSlashes(absolute)),
    moved: hooksPath(`./${withSlashes(path.relative(realPath(mainRoot(repository)), absolute))}`),
    config: [
      includeIf(repository.bare ? "**" : `**/${literalGlob(path.basename(commonDir))}`, "moved"),
      includeIf(here, "here"),
      includeIf(`${here}/worktrees/`, "here"),
    ].join(""),
  };
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function literalGlob(text: string): string {
  return text.replace(/[*?[\\]/g, "\\$&");
}
