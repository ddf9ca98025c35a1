// The entry point of a thread that helps to scan the tree.
import { parentPort, workerData } from "node:worker_threads";
import { scanShare } from "./disk-share.ts";

parentPort?.postMessage([...scanShare(workerData)]);
