import { rmSync, statSync } from "node:fs";
import path from "node:path";
import type { Config } from "../config/config.ts";
import { filesUnder, readEntryFile, type Shelf, type StorePlace, shelfDir } from "./entry-files.ts";
import { dropDanglingFlags } from "./flagged.ts";
import { type Dated, isExpired } from "./replies.ts";

const MEGABYTE = 1024 * 1024;
/** A draft this old belongs to a run that was killed, not to one that is writing. */
const ABANDONED_AFTER_MS = 3_600_000;

interface StoredFile {
  readonly shelf: Shelf;
  readonly file: string;
  readonly bytes: number;
  readonly writtenAt: number;
}

export interface StoreStats {
  readonly directory: string;
  readonly reviews: number;
  readonly expired: number;
  readonly files: number;
  readonly bytes: number;
}

export interface Removed {
  readonly entries: number;
  readonly bytes: number;
}

export function storeStats(place: StorePlace, cache: Config["cache"]): StoreStats {
  const stored = listStore(place).filter(({ file }) => !isDraft(file));
  const replies = stored.filter(({ shelf }) => shelf === "replies");
  return {
    directory: path.dirname(shelfDir(place, "replies")),
    reviews: replies.length,
    expired: replies.filter(({ file }) => isStale(file, cache)).length,
    files: stored.length - replies.length,
    bytes: totalBytes(stored),
  };
}

/** Removes what is expired or damaged, then the oldest entries past the size cap. */
export function pruneStore(place: StorePlace, cache: Config["cache"]): Removed {
  const stale = remove(
    listStore(place).filter(({ file, writtenAt }) =>
      isDraft(file) ? Date.now() - writtenAt > ABANDONED_AFTER_MS : isStale(file, cache),
    ),
  );
  const surplus = enforceSizeCap(place, cache);
  dropDanglingFlags(place);
  return { entries: stale.entries + surplus.entries, bytes: stale.bytes + surplus.bytes };
}

/** Call it after a review has been stored. Replies go before the findings that the hooks enforce, the oldest first. */
export function enforceSizeCap(place: StorePlace, { max_size_mb }: Config["cache"]): Removed {
  if (max_size_mb === 0) return remove([]);
  const stored = listStore(place).filter(({ file }) => !isDraft(file));
  let excess = totalBytes(stored) - max_size_mb * MEGABYTE;
  return remove(
    stored.filter(({ bytes }) => {
      excess -= bytes;
      return excess + bytes > 0;
    }),
  );
}

export function clearStore(place: StorePlace): Removed {
  const removed = remove(listStore(place));
  rmSync(path.dirname(shelfDir(place, "replies")), { recursive: true, force: true, maxRetries: 3 });
  return removed;
}

function listStore(place: StorePlace): StoredFile[] {
  return (["replies", "files"] as const).flatMap((shelf) =>
    filesUnder(shelfDir(place, shelf))
      .flatMap((file) => {
        const stats = statSync(file, { throwIfNoEntry: false });
        return stats?.isFile() ? [{ shelf, file, bytes: stats.size, writtenAt: stats.mtimeMs }] : [];
      })
      .sort((a, b) => a.writtenAt - b.writtenAt),
  );
}

function isDraft(file: string): boolean {
  return !file.endsWith(".json");
}

function isStale(file: string, cache: Config["cache"]): boolean {
  const entry = readEntryFile<Dated>(file);
  return entry === undefined || isExpired(entry.storedAt, cache);
}

function totalBytes(stored: readonly StoredFile[]): number {
  return stored.reduce((sum, { bytes }) => sum + bytes, 0);
}

function remove(stored: readonly StoredFile[]): Removed {
  for (const { file } of stored) rmSync(file, { force: true });
  return { entries: stored.length, bytes: totalBytes(stored) };
}
