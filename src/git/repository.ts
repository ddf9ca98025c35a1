import { realpathSync } from "node:fs";
import path from "node:path";
import { UserError } from "../support/errors.ts";
import { type GitContext, git, gitFailure, tryGit } from "./run.ts";

/** An opened repository. Its `cwd` is its root, so git takes and gives paths from there. */
export interface Repository extends GitContext {
  /** The top of the work tree; for a bare repository, the git directory. */
  readonly root: string;
  readonly gitDir: string;
  /** The git directory that all linked worktrees share. */
  readonly commonDir: string;
  /** Where the user stands, from the root: empty, or ending in a slash. */
  readonly prefix: string;
  readonly bare: boolean;
}

export const STATE_FOLDER = "commitbrief";

/** Where commitbrief keeps its own state for this clone. */
export function stateDir(repository: Pick<Repository, "commonDir">): string {
  return path.join(repository.commonDir, STATE_FOLDER);
}

/** The top of the main worktree. Where that is bare, the git directory. */
export function mainRoot({ root, gitDir, commonDir }: Repository): string {
  return gitDir === commonDir ? root : commonDir.replace(/[/\\]\.git$/, "");
}

/** The repository that holds `place.cwd`, or undefined outside any. */
export async function findRepository(context: GitContext): Promise<Repository | undefined> {
  const args = ["rev-parse", "--is-bare-repository", "--absolute-git-dir", "--git-common-dir"];
  // Outside a work tree the last two print nothing or a blank line, and do not fail.
  const result = await tryGit({ ...context, env: { ...context.env, LC_ALL: "C" } }, [
    ...args,
    "--show-prefix",
    "--show-cdup",
  ]);
  if (result.stderr.includes("not a git repository")) return undefined;
  if (result.status !== 0) throw gitFailure(args, result);

  const [bare, gitDir = "", commonDir = "", prefix = "", upToRoot = ""] = result.stdout.toString().split("\n");
  // git counts from the real folder. A named one may lie behind a link, or be spelled in another letter case.
  const here = realpathSync.native(context.cwd);
  const root = path.resolve(here, bare === "true" ? gitDir : upToRoot);
  return {
    ...context,
    cwd: root,
    root,
    gitDir: path.resolve(gitDir),
    commonDir: path.resolve(here, commonDir),
    prefix,
    bare: bare === "true",
  };
}

export async function openRepository(context: GitContext): Promise<Repository> {
  const repository = await findRepository(context);
  if (repository) return repository;
  throw new UserError(`${context.cwd} is not in a git repository.`, {
    hint: "Change to a repository, or create one with `git init`.",
  });
}

/** The context for another repository or worktree. Under a hook, git's variables would point its commands at this one. */
export async function elsewhere(context: GitContext, cwd: string): Promise<GitContext> {
  const names = (await git(context, ["rev-parse", "--local-env-vars"])).split("\n");
  const env = Object.fromEntries(Object.entries(context.env).filter(([name]) => !names.includes(name)));
  return { cwd, env, signal: context.signal };
}
