import { type CommitChange, commitChanges } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import { groupBy } from "../support/group-by.ts";
import type { Occurrence } from "./scan.ts";

/**
 * Returns a function that gives the path which an occurrence's file has after later renames. `commits` come oldest
 * first. git looks for renames only in those of the `deletions` that take away a file with a secret.
 */
export async function followRenames(
  repository: Repository,
  commits: readonly string[],
  deletions: readonly CommitChange[],
  occurrences: readonly Occurrence[],
): Promise<(occurrence: Occurrence) => string> {
  const unvisited = groupBy(deletions, ({ change }) => change.path);
  const renames: CommitChange[] = [];
  for (let paths = new Set(occurrences.map(({ file }) => file)); paths.size > 0; ) {
    const deleting = new Set(
      [...paths].flatMap((path) => unvisited.get(path)?.splice(0) ?? []).map(({ commit }) => commit),
    );
    const found: CommitChange[] = [];
    for await (const batch of commitChanges(repository, [...deleting])) {
      found.push(...batch.filter(({ change }) => change.oldPath !== undefined && paths.has(change.oldPath)));
    }
    for (const rename of found) renames.push(rename);
    paths = new Set(found.map(({ change }) => change.path));
  }

  const ages = new Map(commits.map((id, index) => [id, index]));
  const ageOf = ({ commit }: { commit?: string }): number => ages.get(commit ?? "") ?? commits.length;
  const renamesFrom = groupBy(
    renames.sort((a, b) => ageOf(a) - ageOf(b)),
    ({ change }) => change.oldPath,
  );
  return (occurrence) => {
    let [path, age] = [occurrence.file, ageOf(occurrence)];
    for (;;) {
      const rename = renamesFrom.get(path)?.find((entry) => ageOf(entry) > age);
      if (!rename) return path;
      [path, age] = [rename.change.path, ageOf(rename)];
    }
  };
}
