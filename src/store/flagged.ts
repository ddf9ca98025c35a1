// An index of the file reviews that hold findings, by path: a folder for each path, and in it an empty file for each
// version. So runs need no lock to add to it, and a look-up costs the same however many reviews there are.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { FileChange } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import { quickDigest } from "../support/digest.ts";
import {
  exists,
  filesUnder,
  readEntry,
  readEntryStrictly,
  type StorePlace,
  shelfDir,
  writeEntry,
} from "./entry-files.ts";
import {
  deletionOf,
  type FileReview,
  type FileVersion,
  isDeletion,
  pathInGit,
  readFileReview,
  versionAfter,
} from "./file-reviews.ts";

/** How many of the paths flagged last are watched for a rename that git cannot see. */
const WATCHED_PATHS = 64;
const DELETION_MARK = ".deleted";

export interface Flagged {
  readonly blob: string;
  readonly review: FileReview;
}

/** The reviews with findings of any version of the changed file, under its old name too; the newest first. */
export function flaggedReviews(repository: Repository, change: FileChange): Promise<Flagged[]> {
  const indexed = [change.path, change.oldPath].flatMap((file) => (file ? flaggedVersions(repository, file) : []));
  const own = versionAfter(change);
  const isIndexed = indexed.some(({ path, blob }) => path === own?.path && blob === own.blob);
  return readAll(repository, own && !isIndexed ? [own, ...indexed] : indexed);
}

/**
 * The reviews with findings of files that have lately left the work tree. Such a file may live on under another name,
 * and git sees no rename when it was never committed under the old one. Call this first: it builds a missing index.
 */
export function reviewsOfVanishedFiles(repository: Repository): Promise<Flagged[]> {
  const vanished = watchedPaths(repository).filter((file) => !existsSync(`${repository.root}/${file}`));
  const versions = vanished.flatMap((file) => flaggedVersions(repository, file));
  return readAll(
    repository,
    versions.filter((version) => !isDeletion(version)),
  );
}

/** Call it before the reviews are written: an index entry without a review is harmless, and the reverse is not. */
export function flag(place: StorePlace, versions: readonly FileVersion[]): void {
  const watched = watchedPaths(place);
  if (versions.length > 0) addToIndex(place, versions, watched);
}

export function unflag(place: StorePlace, version: FileVersion): void {
  rmSync(markerOf(place, version), { force: true });
}

/** Takes out of the index the reviews that are no longer stored. */
export function dropDanglingFlags(place: StorePlace): void {
  const kept = new Set(versionsWithFindings(place).map((version) => markerOf(place, version)));
  const isMarker = (file: string): boolean => /^[0-9a-f]{40,}\b/.test(path.basename(file));
  for (const file of filesUnder(shelfDir(place, "flagged"))) {
    if (isMarker(file) && !kept.has(file)) rmSync(file, { force: true });
  }
}

/** The list is written last, so the index is whole if it is there. Version 0.1.0 kept none: it is then built. */
function watchedPaths(place: StorePlace): string[] {
  return readEntry<string[]>(place, "flagged", "watched") ?? addToIndex(place, versionsWithFindings(place), []);
}

/** Reads every review in the store. */
function versionsWithFindings(place: StorePlace): FileVersion[] {
  const flagged = filesUnder(shelfDir(place, "files")).flatMap((file) => {
    const review = file.endsWith(".json") ? readEntryStrictly<FileReview>(file) : undefined;
    const [blob = ""] = path.basename(file).split("-");
    return review?.findings.length ? [{ blob, review }] : [];
  });
  return newestFirst(flagged).map(({ blob, review }) => ({ path: review.path, blob }));
}

function addToIndex(place: StorePlace, versions: readonly FileVersion[], watched: readonly string[]): string[] {
  for (const version of versions) {
    const marker = markerOf(place, version);
    mkdirSync(path.dirname(marker), { recursive: true });
    writeFileSync(marker, "");
  }
  const latest = [...new Set([...versions.map(pathInGit), ...watched])].slice(0, WATCHED_PATHS);
  writeEntry(place, "flagged", "watched", latest);
  return latest;
}

function flaggedVersions(place: StorePlace, file: string): FileVersion[] {
  const folder = folderOf(place, file);
  return (exists(folder) ? readdirSync(folder) : []).map((name) =>
    name.endsWith(DELETION_MARK) ? deletionOf(file, path.basename(name, DELETION_MARK)) : { path: file, blob: name },
  );
}

async function readAll(repository: Repository, versions: readonly FileVersion[]): Promise<Flagged[]> {
  const flagged: Flagged[] = [];
  for (const { path, blob } of versions) {
    const review = readFileReview(repository, path, blob);
    if (!review?.findings.length) continue;
    if (review.findings.every(({ tracking }) => tracking)) flagged.push({ blob, review });
    else flagged.push(await (await import("./track-old-findings.ts")).trackOldFindings(repository, { blob, review }));
  }
  return newestFirst(flagged);
}

function newestFirst(flagged: Flagged[]): Flagged[] {
  return flagged.sort((a, b) => b.review.storedAt - a.review.storedAt);
}

function markerOf(place: StorePlace, version: FileVersion): string {
  return path.join(folderOf(place, pathInGit(version)), version.blob + (isDeletion(version) ? DELETION_MARK : ""));
}

function folderOf(place: StorePlace, file: string): string {
  return shelfDir(place, "flagged") + path.sep + quickDigest(Buffer.from(file));
}
