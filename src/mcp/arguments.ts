// What the tools take, and the requests that it becomes. Whatever is not listed here is refused.
import * as z from "zod";
import { CONTEXT_MODES } from "../config/config.ts";
import { PROVIDER_NAMES } from "../config/provider-names.ts";
import { SEVERITIES } from "../findings/severity.ts";
import type { CommitFilter, PathFilter } from "../git/filters.ts";
import type { Scope } from "../review/request.ts";
import { isUserError, UserError } from "../support/errors.ts";

const word = z.string().refine((text) => !/[\0\n]/.test(text), "must not hold a NUL or a line break");

/** Agents often send one string where a list is asked for. */
function list(description: string, fromText = (text: string) => [text]) {
  const items = z.preprocess((value) => (typeof value === "string" ? fromText(value) : value), z.array(word));
  return items.optional().describe(description);
}

function words(description: string) {
  return list(description, (text) => text.split(/\s+/).filter(Boolean));
}

function flag(description: string) {
  return z.boolean().optional().describe(description);
}

const filters = z.object({
  file: list("Only these files or gitignore globs."),
  dir: list("Only these directories."),
  exclude_file: list("Leave out these files or globs. An exclusion always wins."),
  exclude_dir: list("Leave out these directories."),
  author: list("Only commits whose author's name or email holds one of these."),
  committer: list("Only commits whose committer's name or email holds one of these."),
  start_date: word.optional().describe("Only commits from this day on, as YYYY-MM-DD."),
  end_date: word.optional().describe("Only commits up to and including this day, as YYYY-MM-DD."),
  text: word.optional().describe("Only commits whose message holds this, or those of a branch of this name."),
  max_commits: z.int().min(0).optional().describe("At most this many commits: 200 by default, 0 for all."),
});

const offset = z.int().min(0).optional().describe("To go on with a long result: the next_offset that it gave.");

const verdict = {
  offset,
  fail_on: z
    .enum([...SEVERITIES, "any", "none"])
    .optional()
    .describe("Block on a finding this grave. By default a review is held to the repository's policy."),
  min_severity: z
    .enum(SEVERITIES)
    .optional()
    .describe("Leave lesser findings out of the text. The structured result and fail_on keep them."),
};

const change = z.object({
  staged: flag("Review what is staged. This is the default."),
  unstaged: flag("Review the changes to tracked files that are not staged."),
  diff: words('Review what `git diff` shows for these arguments, such as ["main...HEAD"].'),
  provider: z
    .enum([...PROVIDER_NAMES, "none"])
    .optional()
    .describe("Who reviews, if not the configured provider. none runs the offline checks alone."),
  model: word.optional().describe("The provider's model, if not the configured one."),
  context: z
    .enum(CONTEXT_MODES)
    .optional()
    .describe("What the reviewer sees: the diff alone, related code too (the default), or also what it looks up."),
  intent: z.string().optional().describe("What the change is for, where there is no commit message yet."),
  no_flaky: flag("Do not look for flaky tests."),
  ...filters.shape,
  merges: flag("Include merge commits among those that the commit filters choose."),
});

export const reviewArguments = z.strictObject({ ...change.shape, ...verdict });

export const guardArguments = z.strictObject({
  cached: flag("Ask no model: judge the stored reviews of what is staged. Takes no other argument."),
  ...change.shape,
  offset,
});

/** No model is asked, so nothing chooses one. */
const externalChange = change.omit({ provider: true, model: true });

export const requestArguments = z.strictObject({ ...externalChange.shape, offset });

export const submitArguments = z.strictObject({
  id: z.string().describe("The id that review_request gave."),
  findings: z
    .array(z.looseObject({}))
    .describe("The findings for all the prompts, each with the fields that the prompt lists. Empty if there is none."),
  ...externalChange.shape,
  ...verdict,
});

export const leaksArguments = z.strictObject({
  staged: flag("Scan only the lines that the next commit adds."),
  range: words('The history to walk, as `git log` takes it, such as ["origin/main..HEAD"]. HEAD by default.'),
  no_history: flag("Scan only the tracked files."),
  no_worktree: flag("Scan only the commits."),
  no_ignore: flag("Also scan what .commitbriefignore and the built-in ignores leave out."),
  ...filters.shape,
  ...verdict,
});

export type ChangeArguments = z.infer<typeof change>;
type Filters = z.infer<typeof filters> & { merges?: boolean };

/** Agents fill in arguments that they have no use for with false, "" or []. */
function isGiven(value: unknown): boolean {
  return value !== undefined && value !== false && value !== "" && !(Array.isArray(value) && value.length === 0);
}

export function pathFilterOf(args: Filters): PathFilter {
  return { files: args.file, dirs: args.dir, excludeFiles: args.exclude_file, excludeDirs: args.exclude_dir };
}

/** Undefined when no commit filter was given. */
export function commitFilterOf(args: Filters): CommitFilter | undefined {
  const { author: authors, committer: committers, text, merges } = args;
  const { start_date: startDate, end_date: endDate, max_commits: maxCommits } = args;
  const filter = { authors, committers, text, startDate, endDate, maxCommits, merges } satisfies CommitFilter;
  const given = Object.entries(filter).filter(([, value]) => isGiven(value));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export function scopeOf({ staged, unstaged, diff = [] }: ChangeArguments): Scope | undefined {
  refuseTogether({ staged }, { unstaged, diff });
  refuseTogether({ unstaged }, { diff });
  if (diff.length > 0) return { kind: "diff", args: diff };
  return staged ? { kind: "staged" } : unstaged ? { kind: "unstaged" } : undefined;
}

/** An argument that cannot be honoured is an error, never ignored. */
export function refuseTogether(...groups: [Record<string, unknown>, Record<string, unknown>]): void {
  const [one, other] = groups.map((group) => Object.keys(group).find((name) => isGiven(group[name])));
  if (one && other) throw new UserError(`${one} cannot be combined with ${other}.`, { hint: "Drop one of the two." });
}

/** Hints are worded for the command line. An agent knows `--max-commits` as the argument `max_commits`. */
export function inToolTerms(error: unknown): unknown {
  if (!isUserError(error)) return error;
  // A command in backticks is for a shell, and stays as it is.
  const hint = error.hint?.replace(/`[^`]*`|--([a-z-]+)/g, (text, flag = "") => {
    const name = flag.replaceAll("-", "_");
    return Object.hasOwn(change.shape, name) ? `"${name}"` : text;
  });
  return new UserError(error.message, { hint, cause: error });
}
