// Which blob each path holds before and after. Settings and attributes change patches, but not this raw format.
import { errorMessage, UserError } from "../support/errors.ts";
import { DAMAGED } from "./objects.ts";
import { type GitContext, git, isNotFetched } from "./run.ts";
import { asLines, streamFields } from "./stream.ts";

export interface FileChange {
  /** From the repository's root. For a deleted file, where it was. */
  readonly path: string;
  /** Set for a rename. */
  readonly oldPath?: string;
  /** Absent for a new file. */
  readonly oldBlob?: string;
  /** Absent for a deleted file, a submodule, and content that is only in the work tree. */
  readonly newBlob?: string;
  /** The new mode, such as `100644`; `DELETED_MODE` for a deleted file. */
  readonly mode: string;
  /** `DELETED_MODE` for a new file. */
  readonly oldMode?: string;
  /** In a merge: what the other parents have at this path. */
  readonly mergedBlobs?: readonly string[];
  /** The index holds an unresolved conflict here. */
  readonly conflicted?: true;
}

export interface CommitChange {
  readonly commit: string;
  readonly change: FileChange;
}

export const DELETED_MODE = "000000";
export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** Asks any diff command for what `parseRawDiff` reads. The rename limit is given so that no setting changes it. */
export const RAW_DIFF = ["--raw", "-z", "--no-abbrev", "-M", "-l1000"] as const;

/** Finding an edited file under its new name takes content that a clone may lack; an unedited one does not. */
const RAW_DIFF_WITHOUT_CONTENT = [...RAW_DIFF, "-M100%"];

/** Whether an object id is git's way of saying "none", at any hash length. */
export function isNullId(id: string): boolean {
  return /^0+$/.test(id);
}

/** The changes that a plumbing diff command, such as `diff-index --cached`, finds between its `sides`. */
export async function diffChanges(
  context: GitContext,
  command: readonly string[],
  sides: readonly string[],
): Promise<FileChange[]> {
  const diff = (options: readonly string[]): Promise<string> => git(context, [...command, ...options, ...sides, "--"]);
  const output = await diff(RAW_DIFF).catch((error: unknown) =>
    lacksContent(error) ? diff(RAW_DIFF_WITHOUT_CONTENT) : Promise.reject(error),
  );
  return parseRawDiff(output);
}

export function parseRawDiff(output: string): FileChange[] {
  const fields = output.split("\0");
  const unterminated = fields.pop();
  const { records, rest } = takeRecords(fields);
  const changes = records.filter((record) => typeof record !== "string");
  if (unterminated || rest.length > 0 || changes.length < records.length) throw unreadable();
  return changes;
}

/**
 * What each commit changes, in their order and in batches. A merge lists the files that differ from every parent.
 * An entry may be `COMMIT BASE...`, to compare the commit with those in place of its parents.
 */
export async function* commitChanges(
  context: GitContext,
  commits: readonly string[],
  { renames = true } = {},
): AsyncGenerator<CommitChange[]> {
  let latest = "";
  try {
    for await (const batch of diffCommits(context, commits, renames ? RAW_DIFF : [...RAW_DIFF, "--no-renames"])) {
      latest = batch.at(-1)?.commit ?? latest;
      yield batch;
    }
  } catch (error) {
    if (!lacksContent(error)) throw error;
    // git gives up before it prints anything of a commit, so what it did print is whole.
    const next = latest === "" ? 0 : commits.findIndex((entry) => entry.startsWith(latest)) + 1;
    yield* diffCommits(context, commits.slice(next), RAW_DIFF_WITHOUT_CONTENT);
  }
}

async function* diffCommits(
  context: GitContext,
  commits: readonly string[],
  diffOptions: readonly string[],
): AsyncGenerator<CommitChange[]> {
  if (commits.length === 0) return;
  const args = ["diff-tree", "--stdin", "--always", "--root", "-r", "-c", ...diffOptions];
  let carried: string[] = [];
  let commit = "";
  let commitsSeen = 0;
  for await (const fields of streamFields(
    { ...context, env: { ...context.env, GIT_FLUSH: "0" } },
    args,
    asLines(commits),
  )) {
    const { records, rest } = takeRecords(carried.concat(fields));
    carried = rest;
    const batch: CommitChange[] = [];
    for (const record of records) {
      if (typeof record !== "string") batch.push({ commit, change: record });
      else if (commits[commitsSeen++]?.startsWith(record)) commit = record;
      else throw unreadable();
    }
    yield batch;
  }
  // diff-tree passes over a commit that it cannot read, and still exits 0.
  if (carried.length > 0 || commitsSeen !== commits.length) throw unreadable();
}

/**
 * The whole records among `fields`; a string is the id of the commit that the next changes belong to. A change is
 * `:100644 100644 OLD NEW M`, then its path, or two for a rename. A merge has a colon, mode and id for each parent.
 * https://git-scm.com/docs/git-diff-tree#_raw_output_format
 */
function takeRecords(fields: readonly string[]): { records: (FileChange | string)[]; rest: string[] } {
  const records: (FileChange | string)[] = [];
  let at = 0;
  for (let head = fields[0]; head !== undefined; head = fields[at]) {
    const pathCount = !head.startsWith(":") ? 0 : /^:\d.* [RC]\d*$/.test(head) ? 2 : 1;
    if (at + pathCount >= fields.length) break;
    records.push(pathCount === 0 ? head : toChange(head, fields.slice(at + 1, at + 1 + pathCount)));
    at += 1 + pathCount;
  }
  return { records, rest: fields.slice(at) };
}

function toChange(head: string, [firstPath = "", secondPath]: readonly string[]): FileChange {
  const parents = head.lastIndexOf(":") + 1;
  const words = head.slice(parents).split(" ");
  if (words.length !== 2 * parents + 3) throw unreadable();
  const blobs = words
    .slice(parents + 1, -1)
    .map((id, side) => (isNullId(id) || words[side] === SUBMODULE_MODE ? undefined : id));
  return {
    path: secondPath ?? firstPath,
    oldPath: secondPath === undefined ? undefined : firstPath,
    oldBlob: blobs[0],
    newBlob: blobs[parents],
    mode: words[parents] ?? "",
    oldMode: words[0],
    mergedBlobs: parents > 1 ? blobs.slice(1, parents).filter((blob) => blob !== undefined) : undefined,
    conflicted: words.at(-1) === "U" || undefined,
  };
}

function lacksContent(error: unknown): boolean {
  return isNotFetched(error) || DAMAGED.test(errorMessage(error));
}

function unreadable(): UserError {
  return new UserError("git's list of changes is incomplete.", {
    hint: "Run it again. If it fails again, `git fsck` shows whether the repository is damaged.",
  });
}
