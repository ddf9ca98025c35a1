// One thread's share of scanning files on disk. Each takes the next file that no other has taken.
import { closeSync, lstatSync, openSync, readlinkSync, readSync, type Stats } from "node:fs";
import { lfsObjectId } from "../git/lfs.ts";
import type { TreeFile } from "../git/tree-files.ts";
import { createScanner } from "../leaks/scanner.ts";
import { errorCode } from "../support/errors.ts";
import type { UserPattern } from "../support/pattern.ts";
import { LIMIT_BYTES, TOO_LARGE } from "./scan.ts";
import { type FileScan, notScanned, scanFile } from "./scan-file.ts";

/** Can be passed between threads. */
export interface DiskJob {
  readonly files: readonly TreeFile[];
  readonly patterns: readonly UserPattern[];
  /** In shared memory: its one element is the index of the next file. */
  readonly next: Int32Array;
}

export interface DiskResult {
  readonly index: number;
  /** Undefined when the content is not on disk. */
  readonly scanned: FileScan | undefined;
}

export async function* scanShare({ files, patterns, next }: DiskJob): AsyncGenerator<DiskResult> {
  const scanner = createScanner({ patterns });
  const buffer = Buffer.allocUnsafeSlow(LIMIT_BYTES);
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const file = files[index];
    if (file === undefined) return;
    const content = file.location && readFromDisk(Buffer.from(file.location), buffer);
    if (typeof content === "string") yield { index, scanned: notScanned(content) };
    else if (content === undefined || lfsObjectId(content)) yield { index, scanned: undefined };
    else yield { index, scanned: await scanFile(scanner, undefined, { path: file.path, content }) };
  }
}

/** The content, valid until `buffer` is used again; or the reason why it is not scanned; undefined for no file. */
function readFromDisk(location: Buffer, buffer: Buffer): Buffer | string | undefined {
  const stats = statIfThere(location);
  if (stats?.isSymbolicLink()) return readlinkSync(location, "buffer");
  if (!stats?.isFile()) return undefined;
  if (stats.size > buffer.length) return TOO_LARGE;
  const descriptor = openSync(location, "r");
  try {
    let filled = 0;
    for (let read = 1; read > 0 && filled < stats.size; filled += read) {
      read = readSync(descriptor, buffer, filled, stats.size - filled, filled);
    }
    return buffer.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

function statIfThere(location: Buffer): Stats | undefined {
  try {
    return lstatSync(location, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
