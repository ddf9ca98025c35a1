// One finding for one secret, however many commits and files it passed through.
import { compareSeverity } from "../findings/severity.ts";
import { groupBy } from "../support/group-by.ts";
import type { Sighting } from "./scan.ts";

/** One value in one file, through time. It is judged by its newest sighting, whose fields it has. */
export interface Trail extends Sighting {
  /** Where commits added it, oldest first. */
  readonly added: readonly Sighting[];
  /** Where the tree has it now. */
  readonly present: readonly Sighting[];
}

export interface Secret {
  readonly trail: Trail;
  /** The first commit among those scanned that added the value. */
  readonly origin: Sighting | undefined;
  readonly inTree: boolean;
}

/** Trails in the order of their first commit. `nameNow` gives the name that a sighted file has after later renames. */
export function findTrails(
  history: readonly Sighting[],
  tree: readonly Sighting[],
  nameNow: (sighting: Sighting) => string,
): Trail[] {
  const groups = groupBy([...history, ...tree], (sighting) => `${sighting.leak.digest} ${nameNow(sighting)}`);
  return [...groups.values()].flatMap((sightings) => {
    const added = sightings.filter(({ commit }) => commit !== undefined);
    const present = sightings.filter(({ commit }) => commit === undefined);
    const newest = present.length > 0 ? present : added.filter(({ commit }) => commit === added.at(-1)?.commit);
    return newest
      .toSorted(byUrgency)
      .slice(0, 1)
      .map((sighting) => ({ ...sighting, added, present }));
  });
}

/** Each file that holds a value now needs mending, so each is reported. One that is gone is reported where it began. */
export function foldTrails(trails: readonly Trail[], reportsTree: boolean): Secret[] {
  // A doubtful sighting must not stand in for a sure one.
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

function byUrgency({ leak: a }: Sighting, { leak: b }: Sighting): number {
  return Number(a.excused) - Number(b.excused) || compareSeverity(a.severity, b.severity);
}
