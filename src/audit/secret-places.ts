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
}

/** In the order of their first commit. */
export function secretPlaces(
  history: readonly Occurrence[],
  tree: readonly Occurrence[],
  pathNow: (occurrence: Occurrence) => string,
): SecretPlace[] {
  const keyOf = (occurrence: Occurrence): string =>
    [occurrence.leak.digest, pathNow(occurrence), occurrence.member].join("\0");
  return [...groupBy([...history, ...tree], keyOf).values()].flatMap((occurrences) => {
    const added = occurrences.filter(({ commit }) => commit !== undefined);
    const present = occurrences.filter(({ commit }) => commit === undefined);
    const newest = present.length > 0 ? present : added.filter(({ commit }) => commit === added.at(-1)?.commit);
    const [judged] = newest.toSorted(byUrgency);
    return judged ? [{ ...judged, pathNow: pathNow(judged), added, present }] : [];
  });
}

function byUrgency({ leak: a }: Occurrence, { leak: b }: Occurrence): number {
  return Number(a.excused) - Number(b.excused) || compareSeverity(a.severity, b.severity);
}
