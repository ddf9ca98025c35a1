// What stands on the new side of a `git diff`: which commit, which files, and which commits led there.
import type { DiffArguments } from "./diff-arguments.ts";
import { emptyTree } from "./refs.ts";
import type { Repository } from "./repository.ts";
import { git } from "./run.ts";
import { changesInDiff, type DiffChange } from "./user-diff.ts";

export interface DiffSides {
  /** Undefined when the new side is the index or the work tree. */
  readonly tip?: string;
  /** For `git rev-list`: the commits that the new side has and the old one lacks. */
  readonly range: readonly string[];
}

export async function sidesOf(repository: Repository, { operands }: DiffArguments): Promise<DiffSides> {
  if (operands.length === 0) return { range: [] };
  // `A B` gives A and B; `A..B` gives B and ^A; `A...B` gives B, A and ^BASE. Paths are dropped.
  const revisions = (await git(repository, ["rev-parse", "--revs-only", ...operands])).split("\n").filter(Boolean);
  const [first, second] = revisions.filter((revision) => !revision.startsWith("^"));
  const bases = revisions.filter((revision) => revision.startsWith("^"));
  if (first === undefined) return { range: [] };
  if (bases.length > 0) return { tip: first, range: [first, ...(second ? [`^${second}`] : bases)] };
  return { tip: second, range: [second ?? "HEAD", `^${first}`] };
}

/** Every file of a commit, or of the index, less those that the excluding ones among `pathspecs` match. */
export async function filesAt(
  repository: Repository,
  tip: string | undefined,
  pathspecs: readonly string[] = [],
): Promise<DiffChange[]> {
  const exclusions = pathspecs.filter((pathspec) => /^:(\/?[!^]|\([^)]*\bexclude\b)/.test(pathspec));
  // Unlike `ls-tree`, a diff from nothing takes every kind of pathspec.
  return changesInDiff(repository, {
    options: tip ? [] : ["--cached"],
    operands: [await emptyTree(repository), ...(tip ? [tip] : [])],
    pathspecs: exclusions.length > 0 ? [":/", ...exclusions] : [],
  });
}

/** The objects of a commit that a partial clone has not fetched. */
export async function unfetchedAt(repository: Repository, tip = "HEAD"): Promise<Set<string>> {
  const query = ["rev-list", "--objects", "--no-walk", "--quiet", "--ignore-missing", "--missing=print", tip, "--"];
  // Each is printed as `?ID`.
  return new Set((await git(repository, query)).match(/(?<=^\?)\w+/gm));
}
