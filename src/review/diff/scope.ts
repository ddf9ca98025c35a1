// Turns a request's scope into the list of changed files, before any is filtered or read.
import { commitChanges } from "../../git/changes.ts";
import { selectCommits } from "../../git/commit-filter.ts";
import { type DiffArguments, type DiffStyle, parseDiffArguments } from "../../git/diff-arguments.ts";
import { sidesOf } from "../../git/diff-sides.ts";
import type { CommitFilter } from "../../git/filters.ts";
import type { Repository } from "../../git/repository.ts";
import { changesInDiff, type DiffChange } from "../../git/user-diff.ts";
import { UserError } from "../../support/errors.ts";
import { groupDigits } from "../../support/text.ts";
import type { ReviewRequest, Scope, SuppliedPatch } from "../request.ts";
import type { PatchCommit } from "./patch.ts";

const MOST_CHANGES = 50_000;

export interface ScopedChange extends DiffChange {
  readonly commit?: PatchCommit;
}

export interface Walk {
  readonly walked: number;
  readonly matched: number;
  /** More commits match than the limit lets through. */
  readonly truncated: boolean;
}

export interface Listing {
  readonly changes: readonly ScopedChange[];
  readonly supplied?: readonly SuppliedPatch[];
  readonly style?: DiffStyle;
  readonly walk?: Walk;
  /** Absent in a walk, where each commit has its own, and for changes that were made elsewhere. */
  readonly tree?: ReviewedTree;
  /** For `git rev-list`: the commits that made the changes. */
  readonly revisions?: readonly string[];
  /** Changes that go out with these, and are not reviewed. */
  readonly alsoChanged?: readonly DiffChange[];
}

/** The files as they are after the change. */
export interface ReviewedTree {
  /** Absent for the index. */
  readonly tip?: string;
  readonly pathspecs?: readonly string[];
}

export async function listChanges({ repository, scope, commits }: ReviewRequest): Promise<Listing> {
  if (scope?.kind === "patches") return { changes: [], supplied: scope.patches };
  if (scope?.kind === "changes") {
    const { changes, tip, commits: revisions, alsoChanged } = scope;
    return { changes, tree: tip ? { tip } : undefined, revisions, alsoChanged };
  }
  const args = parseDiffArguments(repository, diffArgumentsOf(scope, commits));
  if (commits) return { ...(await walk(repository, args, commits)), style: args.style };
  const changes = await changesInDiff(repository, args);
  refuseTooMany(changes);
  const { tip, range } = await sidesOf(repository, args);
  return { changes, style: args.style, tree: { tip, pathspecs: args.pathspecs }, revisions: range };
}

function diffArgumentsOf(scope?: Scope, commits?: CommitFilter): readonly string[] {
  if (scope?.kind === "diff") return scope.args;
  if (scope && commits) {
    throw new UserError(`Commit filters choose among commits, and ${scope.kind} changes are in none.`, {
      hint: `Drop --${scope.kind} to review the matching commits, or drop the filters.`,
    });
  }
  return scope?.kind === "unstaged" || commits ? [] : ["--cached"];
}

async function walk(repository: Repository, args: DiffArguments, filter: CommitFilter): Promise<Listing> {
  if (args.options.length > 0 || args.pathspecs?.length) {
    throw new UserError(`A walk over commits cannot honour ${args.options[0] ?? "paths after --"}.`, {
      hint: "Give it only a range, and choose paths with --file and --dir.",
    });
  }
  const { commits, walked, truncated } = await selectCommits(repository, rangeOf(args.operands), filter);
  const byId = new Map(commits.toReversed().map(({ id, author, date }) => [id, { id, author, date }]));
  const changes: ScopedChange[] = [];
  for await (const batch of commitChanges(repository, [...byId.keys()])) {
    for (const { commit, change } of batch) changes.push({ ...change, commit: byId.get(commit) });
    refuseTooMany(changes);
  }
  return { changes, walk: { walked, matched: commits.length, truncated } };
}

/** The commits whose changes `git diff` would show: to it, `main` is what came after main, not main's history. */
export function rangeOf(operands: readonly string[]): readonly string[] {
  const [from, to = "HEAD"] = operands;
  const isRange = operands.some((operand) => /\.\.|^\^|\^[!@-]/.test(operand));
  if (from !== undefined && operands.length <= 2 && !isRange) return [`${from}..${to}`];
  return operands.map((operand) => operand.replace("...", ".."));
}

function refuseTooMany(changes: readonly unknown[]): void {
  if (changes.length <= MOST_CHANGES) return;
  throw new UserError(`The scope has more than ${groupDigits(MOST_CHANGES)} changed files, which is the limit.`, {
    hint: "Name a shorter range, paths after --, or a lower --max-commits.",
  });
}
