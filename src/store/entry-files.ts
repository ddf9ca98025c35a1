// One JSON file for each entry: a write is atomic, runs need no lock, and a look-up costs the same at any size.
import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { type Repository, stateDir } from "../git/repository.ts";
import { quickDigest } from "../support/digest.ts";
import { errorCode } from "../support/errors.ts";
import { writeFileAtomic } from "../support/files.ts";

const FORMAT = 1;

/**
 * `replies` holds a model's answers by their prompts, `files` the reviews of each file, `flagged` an index of those,
 * and `related` the code that the latest reviews sent beside their diffs.
 */
export type Shelf = "replies" | "files" | "flagged" | "related";

export type StorePlace = Pick<Repository, "commonDir">;

export function shelfDir(place: StorePlace, shelf: Shelf): string {
  return path.join(stateDir(place), `reviews-v${FORMAT}`, shelf);
}

export function entryFile(place: StorePlace, shelf: Shelf, name: string): string {
  return path.join(shelfDir(place, shelf), name.slice(0, 2), `${name}.json`);
}

/** With a digest, so that damage which leaves valid JSON is noticed too. */
export function writeEntry(place: StorePlace, shelf: Shelf, name: string, value: unknown): void {
  writeFileAtomic(entryFile(place, shelf, name), JSON.stringify({ digest: digestOf(value), value }));
}

/** Undefined for an entry that is missing, damaged or half written. */
export function readEntry<Value>(place: StorePlace, shelf: Shelf, name: string): Value | undefined {
  return readEntryFile(entryFile(place, shelf, name));
}

export function readEntryFile<Value>(file: string): Value | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const { digest, value } = JSON.parse(readFileSync(file, "utf8"));
    return digest === digestOf(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Throws for a file or folder that is there and out of reach, as after a run under sudo. */
export function isReadable(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })) return false;
    accessSync(file, constants.R_OK);
    return true;
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return false;
    throw error;
  }
}

export function filesUnder(directory: string): string[] {
  if (!isReadable(directory)) return [];
  return readdirSync(directory, { recursive: true, encoding: "utf8" }).map((name) => path.join(directory, name));
}

export function digestOf(value: unknown): string {
  return quickDigest(Buffer.from(JSON.stringify(value ?? null)));
}
