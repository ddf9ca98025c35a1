// How each pushed ref differs from what the receiver has, with the steps between left out.
import { commitChanges, diffChanges, type FileChange } from "./changes.ts";
import type { Commit } from "./commits.ts";
import type { Outgoing } from "./outgoing.ts";
import { emptyTree } from "./refs.ts";
import type { GitContext } from "./run.ts";

const SHORT_ID = 12;
/** How the empty tree's id starts, with SHA-1 and with SHA-256. */
const EMPTY_TREES = /^(4b825dc642cb|6ef19b41225c)/;

export interface PushedBranch {
  readonly tip: string;
  /** The receiver's commit that `changes` start from, or the empty tree where it has none of this history. */
  readonly base: string;
  /** Branches that make the same change share one object for it, so many branches take little more memory than one. */
  readonly changes: readonly FileChange[];
}

export async function pushedBranches(context: GitContext, { tips, commits }: Outgoing): Promise<PushedBranch[]> {
  const bases = basesByCommit(commits);
  const passed = new Set(commits.flatMap(({ parents }) => parents));
  // A tag inside the pushed history marks a past state, not one that is proposed.
  const proposed = tips.filter(({ ref, target }) => ref.startsWith("refs/heads/") || !passed.has(target.id));
  const changesByTip = new Map<string, FileChange[]>();
  for (const { target } of proposed) if (bases.has(target.id)) changesByTip.set(target.id, []);

  const shared = changePool();
  const add = (tip: string, change: FileChange): void => void changesByTip.get(tip)?.push(shared(change));
  const comparisons = [...changesByTip.keys()].map((tip) => [tip, ...(bases.get(tip) ?? [])]);
  const related = comparisons.filter((ids) => ids.length > 1).map((ids) => ids.join(" "));
  for await (const batch of commitChanges(context, related)) {
    for (const { commit, change } of batch) add(commit, change);
  }
  const nothing = related.length < comparisons.length ? await emptyTree(context) : "";
  for (const [tip = ""] of comparisons.filter((ids) => ids.length === 1)) {
    for (const change of await diffChanges(context, ["diff-tree", "-r"], [nothing, tip])) add(tip, change);
  }
  return [...changesByTip].map(([tip, changes]) => ({ tip, base: bases.get(tip)?.[0] ?? nothing, changes }));
}

/** The range as a person would type it. git finds the empty tree only by its whole id. */
export function rangeOf({ base, tip }: Pick<PushedBranch, "base" | "tip">): string {
  return `${EMPTY_TREES.test(base) ? base : base.slice(0, SHORT_ID)}..${tip.slice(0, SHORT_ID)}`;
}

/** The ids of the outgoing commits that `tip` reaches, parents first. */
export function commitsBehind({ commits }: Outgoing, tip: string): string[] {
  const reached = new Set([tip]);
  for (const { id, parents } of commits.toReversed()) {
    if (reached.has(id)) for (const parent of parents) reached.add(parent);
  }
  return commits.map(({ id }) => id).filter((id) => reached.has(id));
}

/** Gives the same object for the same change, however often it is met. */
function changePool(): (change: FileChange) => FileChange {
  const byPath = new Map<string, FileChange[]>();
  return (change) => {
    const { path, oldPath, oldBlob, newBlob } = change;
    const versions = byPath.get(path);
    const known = versions?.find(
      (each) => each.newBlob === newBlob && each.oldBlob === oldBlob && each.oldPath === oldPath,
    );
    if (known) return known;
    // The original's strings keep a whole chunk of git's output alive. And once V8 has seen the parser's objects
    // survive, it puts all later ones where they are seldom collected.
    const copy = structuredClone(change);
    if (versions) versions.push(copy);
    else byPath.set(copy.path, [copy]);
    return copy;
  };
}

/** For each commit, the nearest ancestors that are not among `commits`; the one merged last comes first. */
function basesByCommit(commits: readonly Commit[]): Map<string, readonly string[]> {
  const bases = new Map<string, readonly string[]>();
  for (const { id, parents } of commits) {
    bases.set(id, [...new Set(parents.toReversed().flatMap((parent) => bases.get(parent) ?? [parent]))]);
  }
  return bases;
}
