// Scans tracked files whole, as they are on disk.
import { closeSync, lstatSync, openSync, readlinkSync, readSync, type Stats } from "node:fs";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { SUBMODULE_MODE } from "../git/changes.ts";
import { lfsObjectFile } from "../git/lfs.ts";
import type { Repository } from "../git/repository.ts";
import type { TreeFile } from "../git/tree-files.ts";
import { errorCode } from "../support/errors.ts";
import { LIMIT_BYTES, type Scan, SUBMODULE, TOO_LARGE } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";

const BYTES_BETWEEN_PAUSES = 2 * 1024 * 1024;

/** A file that is not on disk, as in a sparse checkout or a bare repository, is read from git. */
export async function scanTree(
  repository: Repository,
  scan: Scan,
  files: readonly TreeFile[],
  onProgress: (done: number) => void = () => {},
): Promise<void> {
  const buffer = Buffer.allocUnsafeSlow(LIMIT_BYTES);
  const notOnDisk: TreeFile[] = [];
  let sincePause = 0;
  for (const [index, file] of files.entries()) {
    const content = file.mode === SUBMODULE_MODE ? SUBMODULE : readFromDisk(file.location, buffer);
    if (typeof content === "string") scan.skipped.push({ file: file.path, reason: content });
    else if (content === undefined || lfsObjectFile(repository, content)) notOnDisk.push(file);
    else {
      scan.scanText(file.path, { part: "file name", file: file.path });
      scan.addContent(file.path, scan.scanner.scan(content, file.path));
      sincePause += content.length;
    }
    if (sincePause < BYTES_BETWEEN_PAUSES) continue;
    // Without a pause, neither the spinner nor Ctrl-C would be served.
    sincePause = 0;
    onProgress(index + 1);
    await letOthersRun();
    repository.signal?.throwIfAborted();
  }
  const asNewFiles = notOnDisk.map(({ path, mode, blob }) => ({ change: { path, mode, newBlob: blob } }));
  await scanChanges(repository, scan, [asNewFiles]);
}

/** The content, valid until `buffer` is used again; or the reason why it is not scanned; undefined for no file. */
function readFromDisk(location: Buffer | undefined, buffer: Buffer): Buffer | string | undefined {
  const stats = location && statIfThere(location);
  if (stats?.isSymbolicLink() && location) return readlinkSync(location, "buffer");
  if (!stats?.isFile() || !location) return undefined;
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
