import { type CommitChange, commitChanges } from "../git/changes.ts";
import type { Commit } from "../git/commits.ts";
import type { Repository } from "../git/repository.ts";
import { groupBy } from "../support/group-by.ts";
import type { Occurrence, Scan } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";

export interface HistoryOptions {
  /** Whether a file is in scope. */
  readonly takes: (file: string) => boolean;
  readonly withMessages: boolean;
  readonly onProgress: (commitsDone: number) => void;
}

/** Scans what `commits` add, oldest first. Returns a function that follows the file of an occurrence through later renames. */
export async function scanHistory(
  repository: Repository,
  scan: Scan,
  commits: readonly Commit[],
  { takes, withMessages, onProgress }: HistoryOptions,
): Promise<(occurrence: Occurrence) => string> {
  const ages = new Map(commits.map(({ id }, index) => [id, index]));
  const ageOf = ({ commit }: { commit?: string }): number => ages.get(commit ?? "") ?? commits.length;
  const renames: CommitChange[] = [];

  async function* changesInScope(): AsyncGenerator<CommitChange[]> {
    for await (const batch of commitChanges(repository, [...ages.keys()])) {
      for (const entry of batch) if (entry.change.oldPath !== undefined) renames.push(entry);
      yield batch.filter(({ change }) => change.newBlob !== undefined && takes(change.path)).map(newIfFromOutside);
      if (batch[0]) onProgress(ageOf(batch[0]));
    }
  }
  const newIfFromOutside = ({ commit, change }: CommitChange): CommitChange =>
    change.oldPath === undefined || takes(change.oldPath)
      ? { commit, change }
      : { commit, change: { ...change, oldBlob: undefined } };

  await scanChanges(repository, scan, changesInScope());
  if (withMessages) scan.scanCommitTexts(commits);
  scan.occurrences.sort((a, b) => ageOf(a) - ageOf(b));

  const renamesFrom = groupBy(renames, ({ change }) => change.oldPath);
  return (occurrence) => {
    let [name, age] = [occurrence.file, ageOf(occurrence)];
    for (;;) {
      const rename = renamesFrom.get(name)?.find((entry) => ageOf(entry) > age);
      if (!rename) return name;
      [name, age] = [rename.change.path, ageOf(rename)];
    }
  };
}
