// A plan is made from what is on disk, so two runs at once could each take the other's hook for the user's.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repository } from "../git/repository.ts";
import { errorCode, UserError } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";
import { entryAt } from "./disk.ts";

const PATIENCE_MS = 30_000;
const RETRY_MS = 50;
/** How long a lock may be empty before its writer counts as killed. */
const TIME_TO_WRITE_PID_MS = 2000;

/** Runs `work` once no other install or uninstall is under way in this clone. */
export async function exclusively<Result>(repository: Repository, work: () => Promise<Result>): Promise<Result> {
  const lock = path.join(repository.commonDir, "commitbrief.lock");
  const deadline = Date.now() + PATIENCE_MS;
  while (!take(lock)) {
    if (Date.now() > deadline) {
      throw new UserError("Another commitbrief is changing the hooks of this repository.", {
        hint: `If none is running, delete ${lock} and run this again.`,
      });
    }
    await sleep(RETRY_MS, undefined, { signal: repository.signal });
    if (isAbandoned(lock)) fs.rmSync(lock, { force: true });
  }
  try {
    return await work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}

function take(lock: string): boolean {
  try {
    fs.writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

function isAbandoned(lock: string): boolean {
  try {
    const holder = Number(readOptionalFile(lock)?.toString());
    if (!(holder > 0)) return Date.now() - (entryAt(lock)?.mtimeMs ?? Infinity) > TIME_TO_WRITE_PID_MS;
    // Signal 0 only asks whether the process exists.
    process.kill(holder, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}
