// Findings by the content that they are about: they apply while that path holds that blob. See adr/0004.
import type { Finding } from "../findings/finding.ts";
import { quickDigest } from "../support/digest.ts";
import { entryFile, isReadable, readEntryFile, type StorePlace, shelfDir, writeEntry } from "./entry-files.ts";
import type { Dated } from "./replies.ts";

/** A file before and after a change. `oldBlob` is absent for a new file. */
export interface Change {
  readonly path: string;
  readonly oldBlob?: string;
  readonly newBlob: string;
}

export interface FileReview extends Dated {
  readonly path: string;
  /** The blobs from which a change to this one was reviewed; an empty string stands for no file. */
  readonly from: readonly string[];
  /** Of the newest review, before ignore comments and the baseline. */
  readonly findings: readonly Finding[];
}

function entryName(path: string, blob: string): string {
  return `${blob}-${quickDigest(Buffer.from(path))}`;
}

export function hasFileReviews(place: StorePlace): boolean {
  return isReadable(shelfDir(place, "files"));
}

/** A damaged entry is a miss. One that may not be read is a fault, since it could hold a finding that blocks. */
export function readFileReview(place: StorePlace, path: string, blob: string): FileReview | undefined {
  const file = entryFile(place, "files", entryName(path, blob));
  const review = isReadable(file) ? readEntryFile<FileReview>(file) : undefined;
  return review?.path === path ? review : undefined;
}

/** Records what a complete review found in one file, be it nothing. It replaces earlier findings for that content. */
export function writeFileReview(place: StorePlace, change: Change, findings: readonly Finding[]): void {
  const { path, oldBlob = "", newBlob } = change;
  const earlier = readFileReview(place, path, newBlob);
  const from = [...new Set([...(earlier?.from ?? []), oldBlob])];
  const saysTheSame = earlier && JSON.stringify([earlier.from, earlier.findings]) === JSON.stringify([from, findings]);
  if (saysTheSame) return;
  const review: FileReview = { storedAt: Date.now(), path, from, findings };
  writeEntry(place, "files", entryName(path, newBlob), review);
}

/** Whether a stored review covers the change, or a chain of them does, one commit after another. */
export function coversChange(place: StorePlace, { path, oldBlob = "", newBlob }: Change): boolean {
  const reached = new Set([newBlob]);
  for (const blob of reached) {
    const from = readFileReview(place, path, blob)?.from ?? [];
    // A review of the whole file covers any change that leads to it.
    if (from.includes(oldBlob) || (blob === newBlob && from.includes(""))) return true;
    for (const earlier of from) reached.add(earlier);
  }
  return false;
}
