// Scans what a list of commits adds, for a push or an audit. See adr/0016.

import { type CommitChange, commitChanges, DELETED_MODE, isNullId } from "../git/changes.ts";
import { filesOutsideCommits, type Outgoing } from "../git/outgoing.ts";
import type { Repository } from "../git/repository.ts";
import { groupBy } from "../support/group-by.ts";
import { type LaterPaths, type Occurrence, type Results, Scan, type Skip } from "./scan.ts";
import { type ObjectStore, scanChanges } from "./scan-changes.ts";
import { coresToUse, type Job, newCounter, takeTasks, withHelpers } from "./threads.ts";

export interface CommitScanOptions {
  /** Whether a file is in scope. */
  readonly takes?: (file: string) => boolean;
  readonly onProgress?: (commitsDone: number) => void;
}

export interface ChangesJob extends Job<readonly CommitChange[]> {
  readonly kind: "changes";
  readonly repository: ObjectStore;
}

/** Where a list of changes without renames may hide one. */
interface RenameHints {
  readonly deletions: CommitChange[];
  /** A merge lists no deletion for a file that one side renamed. */
  readonly merges: Set<string>;
}

/** So many changes are put in order together. More would cost memory, and fewer would cut delta chains short. */
const SORTED_TOGETHER = 50_000;
const ASKED_TOGETHER = 200;
/** The changes of so many commits are held in memory while they are listed. */
const LISTED_TOGETHER = 10_000;
/** A new thread takes a while to start and to get up to speed, which fewer changes than this do not repay. */
const WORTH_THREADS = 5000;

/** `commits` come oldest first, and so do the occurrences. */
export async function scanCommits(
  repository: ObjectStore,
  scan: Scan,
  commits: readonly string[],
  { takes = () => true, onProgress }: CommitScanOptions = {},
): Promise<void> {
  const { cwd, env, commonDir, roomy } = repository;
  const ages = new Map(commits.map((id, index) => [id, index]));
  const ageOf = ({ commit }: { commit?: string }): number => ages.get(commit ?? "") ?? -1;

  const scanFileByFile = async (changes: readonly CommitChange[]): Promise<void> => {
    const job: ChangesJob = {
      kind: "changes",
      // A signal cannot be copied to a thread. The helpers are ended when this thread fails.
      repository: { cwd, env: { ...env }, commonDir, roomy },
      // git stores a version as a delta of the next, so reading file by file is cheapest, and keeps each parent at hand.
      tasks: inSlices([...groupBy(changes, ({ change }) => change.path).values()].flat(), ASKED_TOGETHER),
      patterns: scan.patterns,
      next: newCounter(),
    };
    const onBatch = (index: number): void => onProgress?.(ageOf(changes[index * ASKED_TOGETHER] ?? {}));
    const ownShare = (): Promise<Results> => scanShareOfChanges({ ...job, repository }, onBatch);
    const isShared = roomy && changes.length >= WORTH_THREADS;
    for (const share of isShared ? await withHelpers(job, ownShare) : [await ownShare()]) scan.add(share);
  };

  const hints: RenameHints = { deletions: [], merges: new Set() };
  const pending: CommitChange[] = [];
  for await (const batch of listChanges(repository, commits, { renames: false })) {
    for (const { commit, change } of batch) if (change.mergedBlobs) hints.merges.add(commit);
    hints.deletions.push(...batch.filter(({ change }) => change.mode === DELETED_MODE));
    pending.push(...batch.filter(({ change }) => change.newBlob !== undefined && takes(change.path)));
    if (pending.length >= SORTED_TOGETHER) await scanFileByFile(pending.splice(0));
  }
  await scanFileByFile(pending);
  scan.laterPaths = followRenames(await recheckRenames(repository, scan, hints, takes), ageOf);

  // Which thread scanned a file must not show in the report.
  const inOrder = (a: Skip | Occurrence, b: Skip | Occurrence): number =>
    ageOf(a) - ageOf(b) || Number(a.file > b.file) - Number(a.file < b.file);
  scan.occurrences.sort(inOrder);
  scan.skipped.sort(inOrder);
}

/** Like `commitChanges`. Where there is room, several gits each list a slice of the commits. */
async function* listChanges(
  repository: ObjectStore,
  commits: readonly string[],
  options: { renames: boolean },
): AsyncGenerator<CommitChange[]> {
  if (!repository.roomy) return yield* commitChanges(repository, commits, options);
  const list = async (slice: readonly string[]): Promise<CommitChange[][]> => {
    const batches: CommitChange[][] = [];
    for await (const batch of commitChanges(repository, slice, options)) batches.push(batch);
    return batches;
  };
  for (const round of inSlices(commits, LISTED_TOGETHER)) {
    const slices = inSlices(round, Math.ceil(round.length / coresToUse()));
    yield* (await Promise.all(slices.map(list))).flat();
  }
}

function inSlices<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/** What one thread found. */
export async function scanShareOfChanges(job: ChangesJob, onBatch?: (index: number) => void): Promise<Results> {
  function* batches(): Generator<readonly CommitChange[]> {
    for (const [index, batch] of takeTasks(job)) {
      onBatch?.(index);
      yield batch;
    }
  }
  const scan = new Scan(job.patterns);
  await scanChanges(job.repository, scan, batches());
  return { occurrences: scan.occurrences, skipped: scan.skipped, files: scan.files };
}

/**
 * Finding renames makes git read many blobs, so a renamed file was first scanned as a new one. Where that turned up
 * something in a commit that may hold a rename, the file is scanned again, against its old version. Returns the renames.
 */
async function recheckRenames(
  repository: ObjectStore,
  scan: Scan,
  { deletions, merges }: RenameHints,
  takes: (file: string) => boolean,
): Promise<CommitChange[]> {
  // A file with a secret is followed also when it moves out of scope.
  const withSecrets = new Set(scan.occurrences.map(({ file }) => file));
  const leaving = deletions.filter(({ change }) => withSecrets.has(change.path));
  const doubted = scan.takeBack(new Set([...merges, ...deletions.map(({ commit }) => commit)]));
  const commits = new Set([...doubted, ...leaving].flatMap(({ commit }) => commit ?? []));
  const changes: CommitChange[][] = [];
  for await (const batch of listChanges(repository, [...commits], { renames: true })) changes.push(batch);

  const files = new Set(doubted.map(({ commit, file }) => `${commit} ${file}`));
  const newIfFromOutside = ({ commit, change }: CommitChange): CommitChange =>
    takes(change.oldPath ?? change.path) ? { commit, change } : { commit, change: { ...change, oldBlob: undefined } };
  const again = changes.flat().filter(({ commit, change }) => files.has(`${commit} ${change.path}`));
  await scanChanges(repository, scan, [again.map(newIfFromOutside)]);
  return changes.flat().filter(({ change }) => change.oldPath !== undefined);
}

function followRenames(renames: readonly CommitChange[], ageOf: (item: { commit?: string }) => number): LaterPaths {
  const renamesFrom = groupBy(
    renames.toSorted((a, b) => ageOf(a) - ageOf(b)),
    ({ change }) => change.oldPath,
  );
  return (occurrence) => {
    const paths: string[] = [];
    for (let age = ageOf(occurrence); occurrence.commit !== undefined; ) {
      const rename = renamesFrom.get(paths.at(-1) ?? occurrence.file)?.find((entry) => ageOf(entry) > age);
      if (!rename) break;
      paths.push(rename.change.path);
      age = ageOf(rename);
    }
    return paths;
  };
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
