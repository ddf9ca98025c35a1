// The entry point of a helper thread. See threads.ts.
import { parentPort, workerData } from "node:worker_threads";
import { type ChangesJob, scanShareOfChanges } from "./scan-commits.ts";
import { type DiskJob, scanShareOfFiles } from "./scan-disk.ts";

const job: ChangesJob | DiskJob = workerData;
// A rejection ends the thread with an error event.
void (job.kind === "files" ? scanShareOfFiles(job) : scanShareOfChanges(job)).then((result) =>
  parentPort?.postMessage(result),
);
