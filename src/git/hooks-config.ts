// The parts of git's config that decide which hooks run.
import path from "node:path";
import type { Repository } from "./repository.ts";
import { git, gitFailure, tryGit } from "./run.ts";

export interface HooksPath {
  /** As git reads it: `~` is expanded, and a relative path counts from the top of the work tree. */
  readonly value: string;
  /** `system`, `global`, `local`, `worktree` or `command`. */
  readonly scope: string;
}

/** The output of a `git config` query, or undefined when nothing is set. */
async function query(repository: Repository, ...args: string[]): Promise<string[] | undefined> {
  const command = ["config", "-z", ...args];
  const result = await tryGit(repository, command);
  if (result.status === 1) return undefined;
  if (result.status !== 0) throw gitFailure(command, result);
  return result.stdout.toString().split("\0");
}

/** `core.hooksPath` as it would be without the values that match `except`, a POSIX regular expression. */
export async function readHooksPath(repository: Repository, except: string): Promise<HooksPath | undefined> {
  const fields = await query(repository, "--show-scope", "--type=path", "--get", "core.hooksPath", `!${except}`);
  return fields && { scope: fields[0] ?? "", value: fields[1] ?? "" };
}

/** The folder in which git looks for hooks now. */
export async function hooksDirInUse(repository: Repository): Promise<string> {
  const output = await git(repository, ["rev-parse", "--git-path", "hooks"]);
  return path.resolve(repository.root, output.replace(/\n$/, ""));
}

export async function readLocalConfig(repository: Repository, key: string): Promise<string | undefined> {
  return (await query(repository, "--local", "--get", key))?.[0];
}

/** An undefined value unsets the key; git drops a section that this leaves empty. */
export async function writeLocalConfig(repository: Repository, key: string, value: string | undefined): Promise<void> {
  await git(repository, ["config", "--local", ...(value === undefined ? ["--unset-all", key] : [key, value])]);
}

/** The tracked files that match a glob. */
export async function trackedFiles(repository: Repository, glob: string): Promise<string[]> {
  if (repository.bare) return [];
  return (await git(repository, ["ls-files", "-z", "--", `:(glob)${glob}`])).split("\0").slice(0, -1);
}
