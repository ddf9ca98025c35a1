// The parts of git's config that decide which hooks run.
import path from "node:path";
import { NOT_FOUND, queryGit } from "./client.ts";
import type { Repository } from "./repository.ts";

export interface HooksPath {
  /** As git reads it: `~` is expanded, and a relative path counts from the top of the work tree. */
  readonly value: string;
  /** `system`, `global`, `local`, `worktree` or `command`. */
  readonly scope: string;
}

/** `core.hooksPath` as it would be without the values that match `except`, a POSIX regular expression. */
export async function readHooksPath(repository: Repository, except: string): Promise<HooksPath | undefined> {
  const args = ["config", "-z", "--show-scope", "--type=path", "--get", "core.hooksPath", `!${except}`];
  const [scope, value = ""] = (await queryGit(repository, "config", (git) => git.raw(args), [NOT_FOUND])).split("\0");
  return scope ? { scope, value } : undefined;
}

/** The folder in which git looks for hooks now. */
export async function hooksDirInUse(repository: Repository): Promise<string> {
  const folder = await queryGit(repository, "rev-parse", (git) => git.revparse(["--git-path", "hooks"]));
  return path.resolve(repository.root, folder);
}

export async function readLocalConfig(repository: Repository, key: string): Promise<string | undefined> {
  const { value } = await queryGit(repository, "config", (git) => git.getConfig(key, "local"), [NOT_FOUND]);
  return value ?? undefined;
}

/** An undefined value unsets the key; git drops a section that this leaves empty. */
export async function writeLocalConfig(repository: Repository, key: string, value: string | undefined): Promise<void> {
  await queryGit(repository, "config", (git) =>
    value === undefined ? git.raw("config", "--local", "--unset-all", key) : git.addConfig(key, value),
  );
}

/** The tracked files that match a glob. */
export async function trackedFiles(repository: Repository, glob: string): Promise<string[]> {
  if (repository.bare) return [];
  const listing = await queryGit(repository, "ls-files", (git) => git.raw("ls-files", "-z", "--", `:(glob)${glob}`));
  return listing.split("\0").slice(0, -1);
}
