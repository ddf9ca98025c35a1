// Scans files whole, as they are on disk, on several cores when that pays.
import { once } from "node:events";
import path from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { groupDigits, plural } from "../support/text.ts";
import { VERSION } from "../support/version.ts";
import { type DiskFile, type DiskJob, type DiskResult, scanShare } from "./disk-share.ts";
import type { Scan } from "./scan.ts";

export interface DiskOptions {
  readonly onProgress?: (text: string) => void;
  readonly signal?: AbortSignal;
}

/** Without a pause now and then, neither the spinner nor Ctrl-C would be served. */
const PAUSE_EVERY_MS = 100;
/** A new thread takes a while to start and to get up to speed, which fewer files than this do not repay. */
const WORTH_THREADS = 1000;
const MOST_THREADS = 4;

/** Returns the files whose content is not on disk: those that are absent, and pointers of Git LFS. */
export async function scanDisk<File extends DiskFile>(
  scan: Scan,
  files: readonly File[],
  options: DiskOptions,
): Promise<File[]> {
  const job = { files, patterns: scan.patterns, next: new Int32Array(new SharedArrayBuffer(4)) };
  const results = new Map((await runJob(job, options)).map(({ index, scanned }) => [index, scanned]));
  const absent: File[] = [];
  for (const [index, file] of files.entries()) {
    const scanned = results.get(index);
    if (scanned === undefined) absent.push(file);
    else {
      scan.scanText(file.path, { part: "file name", file: file.path });
      scan.addFile(file.path, scanned);
    }
  }
  return absent;
}

async function runJob(job: DiskJob, { onProgress, signal }: DiskOptions): Promise<DiskResult[]> {
  const helpers = job.files.length < WORTH_THREADS ? [] : startHelpers(job);
  const theirs = Promise.all(helpers.map(async (helper): Promise<DiskResult[]> => (await once(helper, "message"))[0]));
  // A helper's failure is looked at below, unless this thread fails first.
  theirs.catch(() => {});
  try {
    const ours: DiskResult[] = [];
    let paused = Date.now();
    for await (const result of scanShare(job)) {
      ours.push(result);
      if (Date.now() - paused < PAUSE_EVERY_MS) continue;
      onProgress?.(`Scanning files: ${groupDigits(result.index + 1)} of ${plural(job.files.length, "file")}`);
      await letOthersRun();
      signal?.throwIfAborted();
      paused = Date.now();
    }
    return [ours, ...(await theirs)].flat();
  } finally {
    for (const helper of helpers) void helper.terminate();
  }
}

function startHelpers(job: DiskJob): Worker[] {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const threads = Math.min(process.getBuiltinModule("node:os").availableParallelism(), MOST_THREADS);
  const entry = path.join(import.meta.dirname, `disk-worker-${VERSION}.cjs`);
  return Array.from({ length: threads - 1 }, () => new Worker(entry, { workerData: job }));
}
