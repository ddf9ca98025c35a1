// Scans files whole, as they are on disk, on several cores when that pays.
import { closeSync, lstatSync, openSync, readlinkSync, readSync } from "node:fs";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { lfsObjectId } from "../git/lfs.ts";
import { createScanner } from "../leaks/scanner.ts";
import { errorCode } from "../support/errors.ts";
import { groupDigits, plural } from "../support/text.ts";
import { type FileScan, LIMIT_BYTES, type Scan, TOO_LARGE, UNREADABLE } from "./scan.ts";
import { notScanned, scanFile } from "./scan-file.ts";
import { type Job, newCounter, takeTasks, withHelpers } from "./threads.ts";

export interface DiskFile {
  readonly path: string;
  /** The path that tells what kind of file it is, where `path` would mislead. */
  readonly judgedAs?: string;
  /** As bytes, since a name need not be UTF-8. Absent in a bare repository. */
  readonly location?: Uint8Array;
}

export interface DiskJob extends Job<DiskFile> {
  readonly kind: "files";
}

export interface DiskOptions {
  readonly onProgress?: (text: string) => void;
  readonly signal?: AbortSignal;
}

/** Without a pause now and then, neither the spinner nor Ctrl-C would be served. */
const PAUSE_EVERY_MS = 100;
/** A new thread takes a while to start and to get up to speed, which fewer files than this do not repay. */
const WORTH_THREADS = 1000;

/** Returns the files whose content is not on disk: those that are absent, and pointers of Git LFS. */
export async function scanDisk<File extends DiskFile>(
  scan: Scan,
  files: readonly File[],
  options: DiskOptions,
): Promise<File[]> {
  const job: DiskJob = { kind: "files", tasks: files, patterns: scan.patterns, next: newCounter() };
  const ownShare = (): Promise<[number, FileScan][]> => scanShareOfFiles(job, options);
  const shares = files.length < WORTH_THREADS ? [await ownShare()] : await withHelpers(job, ownShare);
  const results = new Map(shares.flat());
  for (const [index, { path }] of files.entries()) {
    const scanned = results.get(index);
    if (scanned === undefined) continue;
    scan.scanText(path, { part: "file name", file: path });
    scan.addFile(path, scanned);
  }
  return files.filter((_, index) => !results.has(index));
}

/** What one thread found, by the index of the file. */
export async function scanShareOfFiles(
  job: DiskJob,
  { onProgress, signal }: DiskOptions = {},
): Promise<[number, FileScan][]> {
  const scanner = createScanner({ patterns: job.patterns });
  const buffer = Buffer.allocUnsafeSlow(LIMIT_BYTES);
  const results: [number, FileScan][] = [];
  let paused = Date.now();
  for (const [index, { path, judgedAs = path, location }] of takeTasks(job)) {
    const content = location && readFromDisk(Buffer.from(location), buffer);
    if (typeof content === "string") results.push([index, notScanned(content)]);
    else if (content && !lfsObjectId(content))
      results.push([index, await scanFile(scanner, undefined, { path: judgedAs, content })]);

    if (Date.now() - paused < PAUSE_EVERY_MS) continue;
    onProgress?.(`Scanning files: ${groupDigits(index + 1)} of ${plural(job.tasks.length, "file")}`);
    await letOthersRun();
    signal?.throwIfAborted();
    paused = Date.now();
  }
  return results;
}

/** The content, valid until `buffer` is used again; or the reason why it is not scanned; undefined for no file. */
function readFromDisk(location: Buffer, buffer: Buffer): Buffer | string | undefined {
  let descriptor: number | undefined;
  try {
    const stats = lstatSync(location, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return readlinkSync(location, "buffer");
    if (!stats?.isFile()) return undefined;
    if (stats.size > buffer.length) return TOO_LARGE;
    descriptor = openSync(location, "r");
    let filled = 0;
    for (let read = 1; read > 0 && filled < stats.size; filled += read) {
      read = readSync(descriptor, buffer, filled, stats.size - filled, filled);
    }
    return buffer.subarray(0, filled);
  } catch (error) {
    return errorCode(error) === "ENOTDIR" ? undefined : UNREADABLE;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
