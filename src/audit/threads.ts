// Shares a list of tasks between this thread and helpers. Each takes the next task that no other has taken.
import { once } from "node:events";
import path from "node:path";
import type { Worker } from "node:worker_threads";
import type { UserPattern } from "../support/pattern.ts";
import { VERSION } from "../support/version.ts";

/** Is copied to each helper, where worker.ts tells from its `kind` what to run. */
export interface Job<Task> {
  readonly tasks: readonly Task[];
  readonly patterns: readonly UserPattern[];
  /** From `newCounter`. */
  readonly next: Int32Array;
}

const MOST_THREADS = 4;

export function coresToUse(): number {
  return Math.min(process.getBuiltinModule("node:os").availableParallelism(), MOST_THREADS);
}

/** The index of the next task, in memory that all threads share. */
export function newCounter(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4));
}

export function* takeTasks<Task>({ tasks, next }: Job<Task>): Generator<[index: number, task: Task]> {
  for (let index = Atomics.add(next, 0, 1); index < tasks.length; index = Atomics.add(next, 0, 1)) {
    yield [index, tasks[index] as Task];
  }
}

/** Runs `ownShare` while helpers work on the same job, and returns every thread's result. */
export async function withHelpers<Result>(job: Job<unknown>, ownShare: () => Promise<Result>): Promise<Result[]> {
  const helpers = startHelpers(job);
  const theirs = Promise.all(helpers.map(async (helper): Promise<Result> => (await once(helper, "message"))[0]));
  // A helper's failure is looked at below, unless this thread fails first.
  theirs.catch(() => {});
  try {
    return [await ownShare(), ...(await theirs)];
  } finally {
    for (const helper of helpers) void helper.terminate();
  }
}

function startHelpers(job: Job<unknown>): Worker[] {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const entry = path.join(import.meta.dirname, `audit-worker-${VERSION}.cjs`);
  return Array.from({ length: coresToUse() - 1 }, () => new Worker(entry, { workerData: job }));
}
