// Scans tracked files whole, as they are on disk, on several cores when that pays.
import { once } from "node:events";
import path from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { SUBMODULE_MODE } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import type { TreeFile } from "../git/tree-files.ts";
import { VERSION } from "../support/version.ts";
import { type DiskJob, type DiskResult, scanShare } from "./disk-share.ts";
import { type Scan, SUBMODULE } from "./scan.ts";
import { type Change, scanChanges } from "./scan-changes.ts";

/** Without a pause now and then, neither the spinner nor Ctrl-C would be served. */
const PAUSE_EVERY_MS = 100;
/** A new thread takes a while to start and to get up to speed, which fewer files than this do not repay. */
const WORTH_THREADS = 1000;
const MOST_THREADS = 4;

type OnProgress = (filesDone: number) => void;

/** A file that is not on disk, as in a sparse checkout or a bare repository, is read from git. */
export async function scanTree(
  repository: Repository,
  scan: Scan,
  tracked: readonly TreeFile[],
  onProgress: OnProgress,
): Promise<void> {
  const files = tracked.filter(({ mode }) => mode !== SUBMODULE_MODE);
  const job = { files, patterns: scan.patterns, next: new Int32Array(new SharedArrayBuffer(4)) };
  const results = await scanDisk(job, onProgress, repository.signal);
  const resultOf = new Map(results.map((result) => [files[result.index], result.scanned]));

  const onlyInGit: Change[] = [];
  for (const entry of tracked) {
    const { path: file, mode, blob } = entry;
    const result = resultOf.get(entry);
    if (mode === SUBMODULE_MODE) scan.skipped.push({ file, reason: SUBMODULE });
    else if (result) {
      scan.scanText(file, { part: "file name", file });
      scan.addFile(file, result);
    } else onlyInGit.push({ change: { path: file, mode, newBlob: blob } });
  }
  await scanChanges(repository, scan, [onlyInGit]);
}

async function scanDisk(job: DiskJob, onProgress: OnProgress, signal?: AbortSignal): Promise<DiskResult[]> {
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
      onProgress(result.index + 1);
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
