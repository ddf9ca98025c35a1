// One finding for one secret, however many commits and files it passed through.
import { compareSeverity } from "../findings/severity.ts";
import { groupBy } from "../support/group-by.ts";
import type { Occurrence } from "./scan.ts";

/** One value in one file, through time. It is judged by its newest occurrence, whose fields it has. */
export interface Trail extends Occurrence {
  /** Where commits added it, oldest first. */
  readonly added: readonly Occurrence[];
  /** Where the tree has it now. */
  readonly present: readonly Occurrence[];
}

export interface Secret {
  readonly trail: Trail;
  /** The first commit among those scanned that added the value. */
  readonly origin: Occurrence | undefined;
  readonly inTree: boolean;
}

/** Trails in the order of their first commit. `nameNow` gives the name that the file of an occurrence has after later renames. */
export function findTrails(
  history: readonly Occurrence[],
  tree: readonly Occurrence[],
  nameNow: (occurrence: Occurrence) => string,
): Trail[] {
  const groups = groupBy(
    [...history, ...tree],
    (occurrence) => `${occurrence.leak.digest} ${nameNow(occurrence)}\0${occurrence.member}`,
  );
  return [...groups.values()].flatMap((occurrences) => {
    const added = occurrences.filter(({ commit }) => commit !== undefined);
    const present = occurrences.filter(({ commit }) => commit === undefined);
    const newest = present.length > 0 ? present : added.filter(({ commit }) => commit === added.at(-1)?.commit);
    return newest
      .toSorted(byUrgency)
      .slice(0, 1)
      .map((occurrence) => ({ ...occurrence, added, present }));
  });
}

/** Each file that holds a value now needs mending, so each is reported. One that is gone is reported where it began. */
export function foldTrails(trails: readonly Trail[], reportsTree: boolean): Secret[] {
  // A doubtful occurrence must not stand in for a sure one.
  const groups = groupBy(trails, ({ leak }) => `${leak.digest} ${leak.severity === "info"}`);
  return [...groups.values()].flatMap((sameValue) => {
    const current = sameValue.filter(({ present }) => present.length > 0);
    if (reportsTree && current.length > 0) {
      return current.map((trail) => {
        const source = sameValue.find((other) => other === trail || other.present.length === 0);
        return { trail, origin: source?.added[0], inTree: true };
      });
    }
    const firstCommit = sameValue[0]?.added[0]?.commit;
    return sameValue
      .filter(({ added }) => firstCommit !== undefined && added[0]?.commit === firstCommit)
      .map((trail) => ({ trail, origin: trail.added[0], inTree: current.length > 0 }));
  });
}

function byUrgency({ leak: a }: Occurrence, { leak: b }: Occurrence): number {
  return Number(a.excused) - Number(b.excused) || compareSeverity(a.severity, b.severity);
}
