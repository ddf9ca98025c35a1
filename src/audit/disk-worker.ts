// The entry point of a thread that helps to scan the tree.
import { parentPort, workerData } from "node:worker_threads";
import { type DiskResult, scanShare } from "./disk-share.ts";

async function work(): Promise<void> {
  const results: DiskResult[] = [];
  for await (const result of scanShare(workerData)) results.push(result);
  parentPort?.postMessage(results);
}

// A rejection ends the thread with an error event.
void work();
