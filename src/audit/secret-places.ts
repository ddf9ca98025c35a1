// Joins the occurrences of one value in one file, however many commits and renames they span.
import { compareSeverity } from "../findings/severity.ts";
import { groupBy } from "../support/group-by.ts";
import type { Occurrence } from "./scan.ts";

/** One value in one file. It has the fields of its newest occurrence, by which it is judged and excused. */
export interface SecretPlace extends Occurrence {
  /** The file's path after any later renames. */
  readonly pathNow: string;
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
  pathNow: (occurrence: Occurrence) => string,
): SecretPlace[] {
  const keyOf = (occurrence: Occurrence): string => placeKey(occurrence, pathNow(occurrence));
  return [...groupBy([...history, ...tree], keyOf).values()].flatMap((occurrences) => {
    const added = occurrences.filter(({ commit }) => commit !== undefined);
    const present = occurrences.filter(({ commit }) => commit === undefined);
    const newest = present.length > 0 ? present : added.filter(({ commit }) => commit === added.at(-1)?.commit);
    const copies = newest.toSorted((a, b) => compareSeverity(a.leak.severity, b.leak.severity));
    const [judged] = copies;
    return judged ? [{ ...judged, pathNow: pathNow(judged), added, present, copies }] : [];
  });
}

export function placeKey({ leak, member }: Occurrence, pathNow: string): string {
  return [leak.digest, pathNow, member].join("\0");
}
