// The files that `git diff ARGS` would show, with the blob id that each work-tree file would get when it is staged.
import { lstatSync } from "node:fs";
import path from "node:path";
import { type FileChange, parseRawDiff, RAW_DIFF } from "./changes.ts";
import type { DiffArguments } from "./diff-arguments.ts";
import type { Repository } from "./repository.ts";
import { git, tryGit } from "./run.ts";
import { asLines } from "./stream.ts";

export interface DiffChange extends FileChange {
  /** The new content is in the work tree, and `newBlob` is not stored yet. */
  readonly onDisk?: true;
  /** The id with line endings as they are on disk. git keeps them so in a file that it already stores with CRLF. */
  readonly verbatimBlob?: string;
  /** Only running a filter program would tell what git stores for it. */
  readonly filtered?: true;
}

/** Keeps `git diff` from writing the index or starting a file monitor. */
const READ_ONLY = ["-c", "diff.autoRefreshIndex=false", "-c", "core.fsmonitor="];
const FIXED_FORMAT = [...RAW_DIFF, "--no-relative", "--no-color", "--no-ext-diff", "--no-textconv", "-O/dev/null"];

export async function changesInDiff(repository: Repository, args: Omit<DiffArguments, "style">): Promise<DiffChange[]> {
  const isIndexOnly = args.options.some((option) => option === "--cached" || option === "--staged");
  const filters = isIndexOnly ? [] : await filterNames(repository);
  const command = [...READ_ONLY, ...filters.flatMap(switchOff), "diff", ...FIXED_FORMAT, "--ignore-submodules=dirty"];
  const sides = [...args.operands, ...(args.pathspecs ? ["--", ...args.pathspecs] : [])];
  // Paths that the user typed count from where the user stands.
  const place = { ...repository, cwd: path.join(repository.root, repository.prefix) };
  const list = async (options: readonly string[]): Promise<FileChange[]> =>
    parseRawDiff(await git(place, [...command, ...options, ...sides]));
  let changes = await list(args.options);
  if (!isIndexOnly && changes.some(({ oldPath, oldBlob, newBlob }) => newBlob && (oldPath || !oldBlob))) {
    // To find renames, git gives ids to work-tree files that it has not stored. Without that search it gives none.
    const plain = await list([...args.options.filter((option) => option === "--merge-base"), "--no-renames"]);
    const onDisk = new Set(plain.filter(({ newBlob }) => !newBlob).map((change) => change.path));
    changes = changes.map((change) => (onDisk.has(change.path) ? { ...change, newBlob: undefined } : change));
  }

  const conflicted = new Set(changes.filter((change) => change.conflicted || change.mergedBlobs).map((c) => c.path));
  const settled = changes.filter((change) => !conflicted.has(change.path));
  return [
    ...[...conflicted].map((file): DiffChange => ({ path: file, mode: "", conflicted: true })),
    ...(await withWorkTreeBlobs(repository, settled, filters)),
  ];
}

async function withWorkTreeBlobs(
  repository: Repository,
  changes: readonly FileChange[],
  filters: readonly string[],
): Promise<DiffChange[]> {
  const onDisk = changes.filter((change) => !change.newBlob && change.mode.startsWith("100")).map((c) => c.path);
  if (onDisk.length === 0) return [...changes];
  const [tracked, filtered] = await Promise.all([trackedFiles(repository), filteredAmong(repository, onDisk, filters)]);
  const isFile = (file: string): boolean =>
    lstatSync(path.join(repository.root, file), { throwIfNoEntry: false })?.isFile() === true;
  // When it is given a blob, git may list any path: an ignored file, or one behind a link.
  const readable = onDisk.filter((file) => tracked.has(file) && !filtered.has(file) && isFile(file));
  const [converted, verbatim] = await Promise.all([
    hashFiles(repository, readable),
    hashFiles(repository, readable, "--no-filters"),
  ]);
  return changes.flatMap((change): DiffChange[] => {
    if (filtered.has(change.path)) return [{ ...change, filtered: true }];
    const [newBlob, verbatimBlob] = [converted.get(change.path), verbatim.get(change.path)];
    if (newBlob === undefined) return [change];
    const wasOnlyTouched = [newBlob, verbatimBlob].includes(change.oldBlob) && !change.oldPath;
    return wasOnlyTouched ? [] : [{ ...change, newBlob, verbatimBlob, onDisk: true }];
  });
}

async function trackedFiles(repository: Repository): Promise<Set<string>> {
  return new Set((await git(repository, [...READ_ONLY, "ls-files", "-z"])).split("\0"));
}

async function filterNames(repository: Repository): Promise<string[]> {
  const query = ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process)$"];
  const keys = (await tryGit(repository, query)).stdout.toString().split("\0").filter(Boolean);
  return [...new Set(keys.map((key) => key.slice("filter.".length, key.lastIndexOf("."))))];
}

function switchOff(filter: string): string[] {
  return ["clean=", "process=", "required=false"].flatMap((setting) => ["-c", `filter.${filter}.${setting}`]);
}

async function filteredAmong(
  repository: Repository,
  files: string[],
  filters: readonly string[],
): Promise<Set<string>> {
  if (filters.length === 0) return new Set();
  const answer = await git(repository, [...READ_ONLY, "check-attr", "-z", "--stdin", "filter"], files.join("\0"));
  // Each answer is three fields: path, attribute, value.
  const fields = answer.split("\0");
  return new Set(files.filter((_, index) => filters.includes(fields[3 * index + 2] ?? "")));
}

async function hashFiles(
  repository: Repository,
  files: readonly string[],
  ...options: string[]
): Promise<Map<string, string | undefined>> {
  if (files.length === 0) return new Map();
  const quoted = files.map((file) => `"${file.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`);
  const command = [...READ_ONLY, "hash-object", "--stdin-paths", ...options];
  const ids = (await git(repository, command, asLines(quoted))).split("\n");
  return new Map(files.map((file, index) => [file, ids[index]]));
}
