// Joins the occurrences of one value in one file, however many commits and renames they span.
import { compareSeverity } from "../findings/severity.ts";
import { groupBy } from "../support/group-by.ts";
import type { LaterPaths, Occurrence } from "./scan.ts";

/** One value in one file. It has the fields of its newest occurrence, by which it is judged and excused. */
export interface SecretPlace extends Occurrence {
  /** Every path that the file has had while it may have held the value. */
  readonly paths: readonly string[];
  /** Where commits added it, oldest first. */
  readonly added: readonly Occurrence[];
  /** Where the tree has it now. */
  readonly present: readonly Occurrence[];
  /** Its occurrences in the newest version of the file that has it, the gravest first. */
  readonly copies: readonly Occurrence[];
}

/** In the order of their first commit. */
export function secretPlaces(
  history: readonly Occurrence[],
  tree: readonly Occurrence[],
  laterPaths: LaterPaths,
): SecretPlace[] {
  const keyOf = (each: Occurrence): string => [each.leak.digest, pathNow(each, laterPaths), each.member].join("\0");
  return [...groupBy([...history, ...tree], keyOf).values()].flatMap((occurrences) => {
    const added = occurrences.filter(({ commit }) => commit !== undefined);
    const present = occurrences.filter(({ commit }) => commit === undefined);
    const newest = present.length > 0 ? present : added.filter(({ commit }) => commit === added.at(-1)?.commit);
    const copies = newest.toSorted((a, b) => compareSeverity(a.leak.severity, b.leak.severity));
    const paths = [...new Set(occurrences.flatMap((each) => [each.file, ...laterPaths(each)]))];
    const [judged] = copies;
    return judged ? [{ ...judged, paths, added, present, copies }] : [];
  });
}

export function pathNow(occurrence: Occurrence, laterPaths: LaterPaths): string {
  return laterPaths(occurrence).at(-1) ?? occurrence.file;
}
