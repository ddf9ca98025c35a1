// What each thread runs when files on disk are scanned: it takes the next file that no other thread has taken.
import { closeSync, lstatSync, openSync, readlinkSync, readSync } from "node:fs";
import { lfsObjectId } from "../git/lfs.ts";
import { createScanner } from "../leaks/scanner.ts";
import { errorCode } from "../support/errors.ts";
import type { UserPattern } from "../support/pattern.ts";
import { type FileScan, LIMIT_BYTES, TOO_LARGE, UNREADABLE } from "./scan.ts";
import { notScanned, scanFile } from "./scan-file.ts";

export interface DiskFile {
  readonly path: string;
  /** The path that tells what kind of file it is, where `path` would mislead. */
  readonly judgedAs?: string;
  /** As bytes, since a name need not be UTF-8. Absent in a bare repository. */
  readonly location?: Uint8Array;
}

/** Can be passed between threads. */
export interface DiskJob {
  readonly files: readonly DiskFile[];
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
    else yield { index, scanned: await scanFile(scanner, undefined, { path: file.judgedAs ?? file.path, content }) };
  }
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
