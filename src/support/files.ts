import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errorCode, UserError } from "./errors.ts";

const MEBIBYTE = 1024 * 1024;
const LONGEST_WAIT_MS = 1000;
const EXECUTABLE_BITS = 0o111;

/** The bytes of a file that people write, or undefined when there is none. Refuses one past the limit, unread. */
export function readOptionalFile(file: string, limitMiB = 4): Buffer | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size <= limitMiB * MEBIBYTE) return readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
  throw new UserError(`${file} is larger than the limit of ${limitMiB} MiB.`, { hint: "Shorten it or move it away." });
}

/** UTF-8 text without its byte order mark. `source` names the origin of the bytes in the error. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new UserError(`${source} is not UTF-8 text.`, { hint: "Save it again with the encoding UTF-8.", cause });
  }
}

export function readOptionalText(file: string, limitMiB?: number): string | undefined {
  const bytes = readOptionalFile(file, limitMiB);
  return bytes && decodeText(bytes, file);
}

/** Replaces a file in one step, so that a reader or a crash sees the old content or the new. Makes its folder. */
export function writeFileAtomic(file: string, content: string | Uint8Array, mode?: number): void {
  // After a power cut, a renamed file that was not flushed can be empty, and an empty script passes every commit.
  const flush = mode !== undefined && (mode & EXECUTABLE_BITS) !== 0;
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content, { mode, flag: "wx", flush });
    if (mode !== undefined) chmodSync(draft, mode);
    renameWhenFree(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** On Windows a virus scanner holds a new file open for a moment, and until it lets go the rename is refused. */
function renameWhenFree(from: string, to: string, waitMs = 10): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const isHeld = process.platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
    if (!isHeld || waitMs > LONGEST_WAIT_MS) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    renameWhenFree(from, to, waitMs * 2);
  }
}
