// Runs an audit's scan over what git need not know: named files and folders, or piped text.
import { realpathSync } from "node:fs";
import type { PathFilter } from "../git/filters.ts";
import { pathMatcher } from "../git/path-filter.ts";
import type { Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import type { UserPattern } from "../support/pattern.ts";
import type { Gathered } from "./gather.ts";
import { listFiles } from "./list-files.ts";
import { NOT_IN_LFS, Scan } from "./scan.ts";
import { scanDisk } from "./scan-disk.ts";
import { scanFile } from "./scan-file.ts";

export interface FilesScope {
  /** Files and folders, from where the user stands. No ignore rule narrows them. */
  readonly named: readonly string[];
  readonly stdin?: Buffer;
  readonly paths?: PathFilter;
  readonly onProgress?: (text: string) => void;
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
  return { history: new Scan(patterns), tree, ignored: [], laterPaths: () => [] };
}
