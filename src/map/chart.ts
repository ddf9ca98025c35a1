// Decides which commits a map shows and which it marks.
import { commitChanges } from "../git/changes.ts";
import { DEFAULT_MAX_COMMITS, selectCommits } from "../git/commit-filter.ts";
import type { Commit } from "../git/commits.ts";
import type { CommitFilter, PathFilter } from "../git/filters.ts";
import type { Label, Labels } from "../git/labels.ts";
import { type PathMatcher, pathMatcher } from "../git/path-filter.ts";
import type { Repository } from "../git/repository.ts";
import type { Node } from "./lanes.ts";
import { onlyTips } from "./tips.ts";

export interface ChartRequest {
  /** As `git log` takes them. */
  readonly ranges: readonly string[];
  /** Every ref, and with `tipsOnly` the remote branches too. */
  readonly all?: boolean;
  readonly tipsOnly?: boolean;
  readonly commits?: CommitFilter;
  readonly paths?: PathFilter;
}

export interface Entry extends Node {
  readonly commit: Commit;
  readonly isMarked: boolean;
}

export interface Chart {
  /** Children first. A parent that is not among them lies below the last. */
  readonly entries: readonly Entry[];
  /** With no filter, every entry is marked. */
  readonly isFiltered: boolean;
  readonly labels: Labels;
  readonly tipsOnly: boolean;
  /** What was left out at the bottom: commits that match too, or only context. */
  readonly cut: "matches" | "context" | undefined;
}

export async function chartCommits(
  repository: Repository,
  request: ChartRequest,
  listing: Promise<Labels>,
): Promise<Chart> {
  const { tipsOnly = false, paths = {} } = request;
  const isWanted = Object.values(paths).some((list) => list?.length) ? pathMatcher(paths, repository) : undefined;
  const isFiltered = request.commits !== undefined || isWanted !== undefined;
  const filter = request.commits ?? { merges: !isFiltered };
  const limit = (filter.maxCommits ?? DEFAULT_MAX_COMMITS) || Number.POSITIVE_INFINITY;

  // A branch's tip can lie any way down, so there the limit is on the tips and not on the walk.
  const [{ walked, truncated }, labels] = await Promise.all([
    walk(repository, request, tipsOnly ? { ...filter, maxCommits: 0 } : filter),
    listing,
  ]);
  const isTip = ({ id }: Entry): boolean => labels.get(id)?.some((label) => isBranch(label, request)) ?? false;
  const all = tipsOnly ? onlyTips(walked, isTip) : walked;
  const inReach = tipsOnly ? all.slice(0, limit) : all;
  const judged = isWanted ? await narrowToPaths(repository, inReach, isWanted) : inReach;

  const entries = judged.slice(0, Math.max(limit, judged.findLastIndex(({ isMarked }) => isMarked) + 1));
  const cut = truncated ? "matches" : entries.length < all.length ? "context" : undefined;
  return { entries, isFiltered, labels, tipsOnly, cut };
}

async function walk(
  repository: Repository,
  request: ChartRequest,
  filter: CommitFilter,
): Promise<{ walked: Entry[]; truncated: boolean }> {
  const walked: Entry[] = [];
  const { truncated } = await selectCommits(repository, revisionsOf(request), filter, (commit, isMarked) =>
    walked.push({ id: commit.id, parents: commit.parents, commit, isMarked }),
  );
  if (truncated || request.ranges.length === 0) return { walked, truncated };

  // A parent that a whole walk never met is outside the range, and gets no lane.
  const met = new Set(walked.map(({ id }) => id));
  return {
    walked: walked.map((entry) => ({ ...entry, parents: entry.parents.filter((id) => met.has(id)) })),
    truncated,
  };
}

function revisionsOf({ ranges, all, tipsOnly }: ChartRequest): readonly string[] {
  if (all) return [...(tipsOnly ? ["--branches", "--remotes"] : ["--all"]), ...ranges];
  return tipsOnly && ranges.length === 0 ? ["--branches"] : ranges;
}

function isBranch({ kind }: Label, { all = false }: ChartRequest): boolean {
  return kind === "current" || kind === "branch" || (kind === "remote" && all);
}

/** As in a review, paths narrow the commits that the other filters and the limit have let through. */
async function narrowToPaths(
  repository: Repository,
  entries: readonly Entry[],
  isWanted: PathMatcher,
): Promise<Entry[]> {
  const selected = entries.filter(({ isMarked }) => isMarked).map(({ id }) => id);
  const touching = new Set<string>();
  for await (const batch of commitChanges(repository, selected)) {
    for (const { commit, change } of batch) if (isWanted(change.path)) touching.add(commit);
  }
  return entries.map((entry) => ({ ...entry, isMarked: touching.has(entry.id) }));
}
