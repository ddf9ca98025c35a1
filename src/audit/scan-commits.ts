// Scans what a list of commits adds, for a push or an audit. See adr/0016.

import { type CommitChange, commitChanges, DELETED_MODE, isNullId } from "../git/changes.ts";
import { filesOutsideCommits, type Outgoing } from "../git/outgoing.ts";
import type { Repository } from "../git/repository.ts";
import { groupBy } from "../support/group-by.ts";
import type { Scan } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";

export interface CommitScanOptions {
  /** Whether a file is in scope. */
  readonly takes?: (file: string) => boolean;
  readonly onProgress?: (commitsDone: number) => void;
}

/** So many changes are put in order together. More would cost memory, and fewer would cut delta chains short. */
const SORTED_TOGETHER = 50_000;
const ASKED_TOGETHER = 500;

/** `commits` come oldest first, and so do the occurrences. */
export async function scanCommits(
  repository: Repository,
  scan: Scan,
  commits: readonly string[],
  { takes = () => true, onProgress }: CommitScanOptions = {},
): Promise<void> {
  const ages = new Map(commits.map((id, index) => [id, index]));
  const ageOf = ({ commit }: { commit?: string }): number => ages.get(commit ?? "") ?? -1;
  const merges = new Set<string>();

  /** git stores a version as a delta of the next, so reading file by file is cheapest, and keeps each parent at hand. */
  function* fileByFile(changes: readonly CommitChange[]): Generator<CommitChange[]> {
    const sorted = [...groupBy(changes, ({ change }) => change.path).values()].flat();
    for (let done = 0; done < sorted.length; done += ASKED_TOGETHER) {
      onProgress?.(ageOf(changes[done] ?? {}));
      yield sorted.slice(done, done + ASKED_TOGETHER);
    }
  }

  async function* withoutRenames(): AsyncGenerator<CommitChange[]> {
    const pending: CommitChange[] = [];
    for await (const batch of commitChanges(repository, commits, { renames: false })) {
      for (const { commit, change } of batch) if (change.mergedBlobs) merges.add(commit);
      scan.deletions.push(...batch.filter(({ change }) => change.mode === DELETED_MODE));
      pending.push(...batch.filter(({ change }) => change.newBlob !== undefined && takes(change.path)));
      if (pending.length >= SORTED_TOGETHER) yield* fileByFile(pending.splice(0));
    }
    yield* fileByFile(pending);
  }

  await scanChanges(repository, scan, withoutRenames());
  await recheckRenames(repository, scan, new Set([...merges, ...scan.deletions.map(({ commit }) => commit)]), takes);
  scan.occurrences.sort((a, b) => ageOf(a) - ageOf(b));
}

/**
 * Finding renames makes git read many blobs, so a renamed file was first scanned as a new one. Where that turned up
 * something in a commit that may hold a rename, the file is scanned again, against its old version.
 */
async function recheckRenames(
  repository: Repository,
  scan: Scan,
  mayRename: ReadonlySet<string>,
  takes: (file: string) => boolean,
): Promise<void> {
  const doubted = scan.takeBack(mayRename);
  const files = new Set(doubted.map(({ commit, file }) => `${commit} ${file}`));
  const commits = [...new Set(doubted.flatMap(({ commit }) => commit ?? []))];
  async function* withRenames(): AsyncGenerator<CommitChange[]> {
    for await (const batch of commitChanges(repository, commits)) {
      yield batch.filter(({ commit, change }) => files.has(`${commit} ${change.path}`)).map(newIfFromOutside);
    }
  }
  const newIfFromOutside = ({ commit, change }: CommitChange): CommitChange =>
    takes(change.oldPath ?? change.path) ? { commit, change } : { commit, change: { ...change, oldBlob: undefined } };
  await scanChanges(repository, scan, withRenames());
}

/** Scans all that a push would publish: added lines, new file names and ref names, and messages. */
export async function scanOutgoing(repository: Repository, scan: Scan, { tips, commits }: Outgoing): Promise<void> {
  for (const { ref, oldId, tagMessages } of tips) {
    if (oldId === undefined || isNullId(oldId)) scan.scanText(ref, { part: "ref name", file: ref });
    for (const message of tagMessages) scan.scanText(message, { part: "tag message", file: ref });
  }
  scan.scanCommitTexts(commits);

  const ids = commits.map(({ id }) => id);
  await scanCommits(repository, scan, ids);
  for (const tip of tips.filter(({ target }) => target.type !== "commit")) {
    const files = await filesOutsideCommits(repository, tip);
    await scanChanges(repository, scan, [files.map((change) => ({ change }))]);
  }
}
