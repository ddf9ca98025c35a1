// Runs an audit's scans over its scope: the tree and history, the index, or files that git need not know.
import { realpathSync } from "node:fs";
import { loadIgnoreRules } from "../config/ignore-file.ts";
import { workTreeFiles } from "../config/project-files.ts";
import { SUBMODULE_MODE } from "../git/changes.ts";
import { type CommitSelection, selectCommits } from "../git/commit-filter.ts";
import type { CommitFilter, PathFilter } from "../git/filters.ts";
import { pathMatcher } from "../git/path-filter.ts";
import type { Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { stagedChanges } from "../git/staged.ts";
import { listTreeFiles, type TreeFile } from "../git/tree-files.ts";
import type { UserPattern } from "../support/pattern.ts";
import { groupDigits, plural } from "../support/text.ts";
import { listFiles } from "./list-files.ts";
import { NOT_IN_LFS, Scan, type Skip, SUBMODULE } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";
import { scanCommits } from "./scan-commits.ts";
import { scanDisk } from "./scan-disk.ts";
import { scanFile } from "./scan-file.ts";
import { pathNow } from "./secret-places.ts";

export interface AuditScope {
  /** The lines that the next commit adds, in place of the tree and history. */
  readonly staged?: boolean;
  /** False leaves out the tracked files. */
  readonly worktree?: boolean;
  /** False leaves out the commits. */
  readonly history?: boolean;
  readonly revisions?: readonly string[];
  readonly commits?: CommitFilter;
  readonly paths?: PathFilter;
  /** False scans what the built-in ignores and .commitbriefignore leave out. */
  readonly ignore?: boolean;
  readonly onProgress?: (text: string) => void;
}

export interface FilesScope {
  /** Files and folders, from where the user stands. No ignore rule narrows them. */
  readonly named: readonly string[];
  readonly stdin?: Buffer;
  readonly paths?: PathFilter;
  readonly onProgress?: (text: string) => void;
}

/** What the scans found, before exceptions are applied. */
export interface Gathered {
  readonly history: Scan;
  readonly tree: Scan;
  readonly ignored: readonly Skip[];
  readonly selection?: CommitSelection;
}

export function gather(repository: Repository, patterns: readonly UserPattern[], scope: AuditScope): Promise<Gathered> {
  return (scope.staged ? gatherStaged : gatherTreeAndHistory)(repository, patterns, scope);
}

async function gatherStaged(
  repository: Repository,
  patterns: readonly UserPattern[],
  scope: AuditScope,
): Promise<Gathered> {
  const isWanted = pathMatcher(scope.paths ?? {}, repository);
  const changes = (await stagedChanges(repository)).filter(({ path }) => isWanted(path));
  const tree = new Scan(patterns);
  await scanChanges(repository, tree, [changes.map((change) => ({ change }))]);
  return withoutHistory(tree);
}

async function gatherTreeAndHistory(
  repository: Repository,
  patterns: readonly UserPattern[],
  scope: AuditScope,
): Promise<Gathered> {
  const { paths = {}, onProgress } = scope;
  const { takes, ignored } = fileScope(repository, scope);
  // A merge can add lines that neither side had, so merges are always in.
  const filter = { ...scope.commits, merges: true };
  const selection =
    scope.history === false ? undefined : await selectCommits(repository, scope.revisions ?? [], filter);
  const commits = selection?.commits.toReversed() ?? [];

  const history = new Scan(patterns);
  const ids = commits.map(({ id }) => id);
  if (!paths.files?.length && !paths.dirs?.length) history.scanCommitTexts(commits);
  await scanCommits({ ...repository, roomy: true }, history, ids, {
    takes,
    onProgress: (done) => onProgress?.(`Scanning history: ${groupDigits(done)} of ${plural(ids.length, "commit")}`),
  });

  // With --no-worktree, only the files in which commits added a secret are read, to tell whether it is still there.
  const withSecrets = new Set(history.occurrences.map((each) => pathNow(each, history.laterPaths)));
  const isNeeded = scope.worktree === false ? (file: string) => withSecrets.has(file) : takes;
  const listed = scope.worktree === false && withSecrets.size === 0 ? [] : await listTreeFiles(repository);
  const files = listed.filter(({ path }) => isNeeded(path));
  const tree = new Scan(patterns);
  await scanTree(repository, tree, files, scope);
  return { history, tree, ignored, selection };
}

/** A file that is not on disk, as in a sparse checkout or a bare repository, is read from git. */
async function scanTree(
  repository: Repository,
  scan: Scan,
  tracked: readonly TreeFile[],
  { onProgress }: AuditScope,
): Promise<void> {
  const files = tracked.filter(({ mode }) => mode !== SUBMODULE_MODE);
  const onlyInGit = await scanDisk(scan, files, { onProgress, signal: repository.signal });
  await scanChanges(repository, scan, [
    onlyInGit.map(({ path, mode, blob }) => ({ change: { path, mode, newBlob: blob } })),
  ]);
  for (const { path, mode } of tracked)
    if (mode === SUBMODULE_MODE) scan.skipped.push({ file: path, reason: SUBMODULE });
}

/** Decides once for each path, and notes those that an ignore rule leaves out. */
function fileScope(repository: Repository, scope: AuditScope): { takes(file: string): boolean; ignored: Skip[] } {
  const isWanted = pathMatcher(scope.paths ?? {}, repository);
  const whyIgnored =
    scope.ignore === false ? () => undefined : loadIgnoreRules(workTreeFiles(repository), { keepArchives: true });
  const ignored: Skip[] = [];
  const decisions = new Map<string, boolean>();
  const decide = (file: string): boolean => {
    if (!isWanted(file)) return false;
    const reason = whyIgnored(file);
    if (reason !== undefined) ignored.push({ file, reason });
    return reason === undefined;
  };
  const takes = (file: string): boolean => {
    const decision = decisions.get(file) ?? decide(file);
    decisions.set(file, decision);
    return decision;
  };
  return { takes, ignored };
}

/** In a repository, paths count from its root, so that fingerprints and exceptions are those of any other audit. */
export async function gatherFiles(
  { cwd, signal }: GitContext,
  repository: Repository | undefined,
  patterns: readonly UserPattern[],
  { named, stdin, paths = {}, onProgress }: FilesScope,
): Promise<Gathered> {
  const tree = new Scan(patterns);
  if (stdin) tree.addFile("(stdin)", await scanFile(tree.scanner, undefined, { path: "", content: stdin }));

  const standpoint = repository ?? { root: realpathSync.native(cwd), prefix: "" };
  const isWanted = pathMatcher(paths, standpoint);
  const { files, skipped } = listFiles(named, cwd, standpoint.root, isWanted);
  for (const skip of skipped) tree.skipped.push(skip);
  const pointers = await scanDisk(tree, files, { onProgress, signal });
  for (const { path } of pointers) tree.skipped.push({ file: path, reason: NOT_IN_LFS });
  return withoutHistory(tree);
}

function withoutHistory(tree: Scan): Gathered {
  return { history: new Scan(tree.patterns), tree, ignored: [] };
}
