// One JSON file for each entry: a write is atomic, runs need no lock, and a look-up costs the same at any size.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { type Repository, STATE_FOLDER } from "../git/repository.ts";
import { checksum, quickDigest } from "../support/digest.ts";
import { errorCode } from "../support/errors.ts";
import { writeFileAtomic } from "../support/files.ts";

const FORMAT = 1;

/**
 * `replies` holds a model's answers by their prompts, `files` the reviews of each file, `flagged` an index of those,
 * and `related` the code that the latest reviews sent beside their diffs.
 */
export type Shelf = "replies" | "files" | "flagged" | "related";

export type StorePlace = Pick<Repository, "commonDir">;

/** Paths in the store are joined by hand, since `path.join` would cost a commit more than reading the files does. */
export function shelfDir({ commonDir }: StorePlace, shelf: Shelf): string {
  return [commonDir, STATE_FOLDER, `reviews-v${FORMAT}`, shelf].join(path.sep);
}

export function entryFile(place: StorePlace, shelf: Shelf, name: string): string {
  return [shelfDir(place, shelf), name.slice(0, 2), `${name}.json`].join(path.sep);
}

/** With a checksum, so that damage which leaves valid JSON is noticed too. Version 0.1.0 knows only the slower digest. */
export function writeEntry(place: StorePlace, shelf: Shelf, name: string, value: unknown): void {
  const bytes = bytesOf(value);
  const entry = { digest: quickDigest(bytes), checksum: checksum(bytes), value };
  writeFileAtomic(entryFile(place, shelf, name), JSON.stringify(entry));
}

/** Undefined for an entry that is missing, damaged or half written. */
export function readEntry<Value>(place: StorePlace, shelf: Shelf, name: string): Value | undefined {
  return readEntryFile(entryFile(place, shelf, name));
}

export function readEntryFile<Value>(file: string): Value | undefined {
  try {
    return readEntryStrictly(file);
  } catch {
    return undefined;
  }
}

/** Like `readEntryFile`, but throws for a file that is there and out of reach, as after a run under sudo. */
export function readEntryStrictly<Value>(file: string): Value | undefined {
  try {
    if (!exists(file)) return undefined;
    const entry = JSON.parse(readFileSync(file, "utf8"));
    const bytes = bytesOf(entry.value);
    const isSound = entry.checksum ? entry.checksum === checksum(bytes) : entry.digest === quickDigest(bytes);
    return isSound ? entry.value : undefined;
  } catch (error) {
    // Another run may have pruned it just now.
    if (errorCode(error) === undefined || errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Throws where a folder on the way is out of reach. `existsSync` alone would take that for absence. */
export function exists(file: string): boolean {
  try {
    return existsSync(file) || statSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return false;
    throw error;
  }
}

export function filesUnder(directory: string): string[] {
  if (!exists(directory)) return [];
  return readdirSync(directory, { recursive: true, encoding: "utf8" }).map((name) => path.join(directory, name));
}

function bytesOf(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value ?? null));
}
