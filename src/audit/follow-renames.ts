import { type CommitChange, commitChanges } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import { groupBy } from "../support/group-by.ts";
import type { Occurrence, Scan } from "./scan.ts";

/** The paths that an occurrence's file is renamed to by later commits, in their order. */
export type LaterPaths = (occurrence: Occurrence) => string[];

/** `commits` come oldest first. git looks for renames only in the `deletions` that take away a file with a secret. */
export async function followRenames(
  repository: Repository,
  commits: readonly string[],
  { deletions, occurrences }: Pick<Scan, "deletions" | "occurrences">,
): Promise<LaterPaths> {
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
    const paths: string[] = [];
    for (let age = ageOf(occurrence); ; ) {
      const rename = renamesFrom.get(paths.at(-1) ?? occurrence.file)?.find((entry) => ageOf(entry) > age);
      if (!rename) return paths;
      paths.push(rename.change.path);
      age = ageOf(rename);
    }
  };
}
