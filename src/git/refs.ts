import { UserError } from "../support/errors.ts";
import { type GitContext, git, gitFailure, tryGit } from "./run.ts";

export interface Ref {
  /** In full, as in `refs/heads/main`. */
  readonly name: string;
  readonly id: string;
  /** For a symbolic ref such as `refs/remotes/origin/HEAD`: the ref that it stands for. */
  readonly target?: string;
}

export async function listRefs(context: GitContext, ...prefixes: readonly string[]): Promise<Ref[]> {
  const listing = await git(context, ["for-each-ref", "--format=%(objectname) %(refname) %(symref)", ...prefixes]);
  return listing
    .split("\n")
    .slice(0, -1)
    .map((line) => {
      const [id = "", name = "", target] = line.split(" ");
      return { name, id, target: target || undefined };
    });
}

/** The commit that is checked out, or undefined before the first commit. */
export async function headCommit(context: GitContext): Promise<string | undefined> {
  const args = ["rev-parse", "--quiet", "--verify", "HEAD"];
  const result = await tryGit(context, args);
  if (result.status === 0) return result.stdout.toString().trim();
  // A branch with no commit yet can be resolved by name; a damaged one cannot.
  if (result.status === 1 && (await git(context, ["symbolic-ref", "HEAD"]))) return undefined;
  throw gitFailure(args, result);
}

/** The id of the tree with no entries, which depends on the repository's hash. */
export async function emptyTree(context: GitContext): Promise<string> {
  return (await git(context, ["hash-object", "-t", "tree", "--stdin"], "")).trim();
}

/** The id of the object that `revision` names. */
export async function resolveRevision(context: GitContext, revision: string): Promise<string> {
  const [answer = ""] = (await git(context, ["cat-file", "--batch-check=%(objectname)"], `${revision}\n`)).split("\n");
  if (/^[0-9a-f]+$/.test(answer)) return answer;
  throw new UserError(`${revision} names nothing in this repository.`, { hint: "Check its spelling, or fetch it." });
}
