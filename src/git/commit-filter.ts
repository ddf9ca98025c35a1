// The one commit filter, so that review, leaks and map agree on which commits a set of flags means.
import { UserError } from "../support/errors.ts";
import { type Commit, walkCommits } from "./commits.ts";
import type { CommitFilter } from "./filters.ts";
import { headCommit, listRefs, type Ref } from "./refs.ts";
import { type GitContext, git } from "./run.ts";
import { asLines } from "./stream.ts";

export const DEFAULT_MAX_COMMITS = 200;

/** The only options that may stand among revisions. */
const REF_SETS = ["--all", "--branches", "--tags", "--remotes"];
const TRUNK_NAMES = ["main", "master", "trunk"];

export interface CommitSelection {
  /** Newest first, and never a parent before its child. */
  readonly commits: Commit[];
  /** How many commits were looked at. */
  readonly walked: number;
  /** More commits match than `maxCommits` lets through. */
  readonly truncated: boolean;
}

/** With no revisions, walks from HEAD and from the branches that `filter.text` names. `visit` sees the whole walk. */
export async function selectCommits(
  context: GitContext,
  revisions: readonly string[],
  filter: CommitFilter,
  visit?: (commit: Commit, isSelected: boolean) => void,
): Promise<CommitSelection> {
  const branches = await branchesNamed(context, filter.text);
  const matches = commitMatcher(filter, branches.ownCommits);
  const tips =
    revisions.length > 0 ? [] : [await headCommit(context), ...branches.tips].filter((tip) => tip !== undefined);
  const most = (filter.maxCommits ?? DEFAULT_MAX_COMMITS) || Number.POSITIVE_INFINITY;

  const commits: Commit[] = [];
  let walked = 0;
  for await (const batch of walkCommits(context, ["--date-order", ...revisionArguments(revisions)], tips)) {
    for (const commit of batch) {
      if (matches(commit)) {
        if (commits.length === most) return { commits, walked, truncated: true };
        commits.push(commit);
      }
      visit?.(commit, commits.at(-1) === commit);
      walked += 1;
    }
  }
  return { commits, walked, truncated: false };
}

/** Revisions from a user as arguments that git cannot take for other options. */
export function revisionArguments(revisions: readonly string[]): string[] {
  const sets = revisions.filter((revision) => REF_SETS.includes(revision));
  return [...sets, "--end-of-options", ...revisions.filter((revision) => !sets.includes(revision))];
}

function commitMatcher(filter: CommitFilter, branchCommits: ReadonlySet<string>): (commit: Commit) => boolean {
  const from = filter.startDate === undefined ? -Infinity : localMidnight(filter.startDate, "--start-date", 0);
  const until = filter.endDate === undefined ? Infinity : localMidnight(filter.endDate, "--end-date", 1);
  if (from >= until) {
    throw new UserError(`--start-date ${filter.startDate} is after --end-date ${filter.endDate}.`, {
      hint: "Swap the two dates.",
    });
  }
  const hasDates = filter.startDate !== undefined || filter.endDate !== undefined;
  const isOutsideDates = (time: number): boolean => time < from || time >= until;
  return (commit) =>
    (filter.merges === true || commit.parents.length < 2) &&
    !(hasDates && isOutsideDates(Date.parse(commit.date))) &&
    holdsAny(commit.author, filter.authors) &&
    holdsAny(commit.committer, filter.committers) &&
    (!filter.text || branchCommits.has(commit.id) || holdsAny(commit.message, [filter.text]));
}

function holdsAny(text: string, parts: readonly string[] = []): boolean {
  return parts.length === 0 || parts.some((part) => fold(text).includes(fold(part)));
}

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

function localMidnight(text: string, flag: string, daysLater: number): number {
  const [year = 0, month = 0, day = 0] = /^\d{4}-\d\d-\d\d$/.test(text) ? text.split("-").map(Number) : [];
  if (new Date(year, month - 1, day).getMonth() !== month - 1) {
    throw new UserError(`${flag} ${text} is not a date.`, { hint: "Write it as YYYY-MM-DD, such as 2026-03-31." });
  }
  return new Date(year, month - 1, day + daysLater).getTime();
}

/** The branches whose name holds `text`, and the commits that they have and the trunk has not. */
async function branchesNamed(context: GitContext, text?: string): Promise<{ tips: string[]; ownCommits: Set<string> }> {
  const refs = text ? await listRefs(context, "refs/heads", "refs/remotes") : [];
  const branches = refs.filter((ref) => ref.target === undefined);
  const defaults = refs.flatMap(({ target }) => (target ? [branchName(target)] : []));
  const isTrunk = ({ name }: Ref): boolean => [...defaults, ...TRUNK_NAMES].includes(branchName(name));
  const named = branches.filter((ref) => !isTrunk(ref) && holdsAny(branchName(ref.name), [text ?? ""]));
  const tips = named.map(({ id }) => id);
  if (tips.length === 0) return { tips, ownCommits: new Set() };

  const others = branches.some(isTrunk) ? branches.filter(isTrunk) : branches.filter((ref) => !named.includes(ref));
  const own = await git(context, ["rev-list", "--stdin"], asLines([...tips, ...others.map(({ id }) => `^${id}`)]));
  return { tips, ownCommits: new Set(own.split("\n")) };
}

function branchName(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "");
}
