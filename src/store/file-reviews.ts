// What reviews said of one version of one file: which changes to it they covered, and what they found. See adr/0004.
import { DELETED_MODE, type FileChange } from "../git/changes.ts";
import { quickDigest } from "../support/digest.ts";
import { entryFile, exists, readEntryStrictly, type StorePlace, shelfDir, writeEntry } from "./entry-files.ts";
import type { Dated } from "./replies.ts";
import type { StoredFinding } from "./stored-finding.ts";

/** No path holds a NUL. */
const DELETED_SUFFIX = "\0deleted";

/** What a review is stored under. A deletion has no new content, so it goes by the old blob and a marked path. */
export interface FileVersion {
  readonly path: string;
  readonly blob: string;
}

export interface FileReview extends Dated {
  readonly path: string;
  /** The blobs from which a model was shown the whole change to this one; an empty string stands for no file. */
  readonly from: readonly string[];
  /** For each of `from`, the models and rules that reviewed it, as digests. Version 0.1.0 did not record them. */
  readonly reviewers?: Readonly<Record<string, readonly string[]>>;
  /** Before any is excused. */
  readonly findings: readonly StoredFinding[];
}

/** Undefined for a change that has no content on either side, such as a submodule's. */
export function versionAfter({ path, oldBlob, newBlob, mode }: FileChange): FileVersion | undefined {
  if (newBlob) return { path, blob: newBlob };
  return mode === DELETED_MODE && oldBlob ? deletionOf(path, oldBlob) : undefined;
}

export function deletionOf(path: string, oldBlob: string): FileVersion {
  return { path: path + DELETED_SUFFIX, blob: oldBlob };
}

export function isDeletion({ path }: Pick<FileVersion, "path">): boolean {
  return path.endsWith(DELETED_SUFFIX);
}

export function pathInGit({ path }: Pick<FileVersion, "path">): string {
  return path.replace(DELETED_SUFFIX, "");
}

export function hasFileReviews(place: StorePlace): boolean {
  return exists(shelfDir(place, "files"));
}

/** A damaged entry is a miss. One that may not be read is a fault, since it could hold a finding that blocks. */
export function readFileReview(place: StorePlace, path: string, blob: string): FileReview | undefined {
  const review = readEntryStrictly<FileReview>(entryFile(place, "files", entryName(path, blob)));
  return review?.path === path ? review : undefined;
}

export function writeFileReview(place: StorePlace, blob: string, review: FileReview): void {
  writeEntry(place, "files", entryName(review.path, blob), review);
}

/** What a stored review of `change` lists in `from`. */
export function startOf({ oldBlob, newBlob }: FileChange): string {
  return (newBlob && oldBlob) ?? "";
}

/** Names the change from `start`, as `from` lists it, to `blob`. */
export function changeId(start: string, blob: string): string {
  return `${start}..${blob}`;
}

/**
 * Whether a model was shown all of the change, in one review or in a chain of them, one commit after another.
 * With `reviewer`, only reviews by that model under those rules count.
 */
export function coversChange(place: StorePlace, change: FileChange, reviewer?: string): boolean {
  const version = versionAfter(change);
  if (!version) return false;
  const paths = change.oldPath ? [version.path, change.oldPath] : [version.path];
  const reached = new Set([version.blob]);
  for (const blob of reached) {
    for (const path of blob === "" ? [] : paths) {
      const { from = [], reviewers } = readFileReview(place, path, blob) ?? {};
      const starts = from.filter((start) => !reviewer || (reviewers?.[start]?.includes(reviewer) ?? true));
      if (starts.includes(startOf(change))) return true;
      for (const start of starts) reached.add(start);
    }
  }
  return false;
}

function entryName(path: string, blob: string): string {
  return `${blob}-${quickDigest(Buffer.from(path))}`;
}
