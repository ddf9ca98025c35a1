// Gives each commit a row and a lane. A lane is one edge of the graph on its way down from a child to a parent.

export interface Node {
  readonly id: string;
  readonly parents: readonly string[];
}

/** What changes at one commit. Lanes that a row does not name pass by it. */
export interface Row {
  readonly lane: number;
  /** Its own lane goes on down, to its first parent. */
  readonly continues: boolean;
  /** Other lanes that came from a child, and end here. */
  readonly ends: readonly number[];
  /** Lanes that start here, each towards a further parent. */
  readonly starts: readonly number[];
  /** Lanes that were already on their way to a further parent. */
  readonly joins: readonly number[];
}

type Merge = Pick<Row, "starts" | "joins">;

const NO_MERGE: Merge = { starts: [], joins: [] };

/** `nodes` has children before parents. The lane of a parent that is not among them runs off the bottom. */
export function assignLanes(nodes: readonly Node[]): Row[] {
  const lanes = new Lanes();
  return nodes.map((node) => lanes.place(node));
}

class Lanes {
  readonly #towards = new Map<string, number[]>();
  readonly #taken: boolean[] = [];
  #underRoot: number | undefined;

  place({ id, parents }: Node): Row {
    const ends = this.#towards.get(id) ?? [];
    this.#towards.delete(id);
    if (ends.length > 1) ends.sort((a, b) => a - b);
    const lane = ends.shift() ?? this.#takeFree();
    const first = parents[0];
    if (first !== undefined) this.#lead(lane, first);
    const { starts, joins } = parents.length > 1 ? this.#merge(lane, parents.slice(1)) : NO_MERGE;

    // Freed last, so that no lane both ends and starts in one row.
    for (const ended of ends) this.#taken[ended] = false;
    // A root's lane rests for one more row: a commit right under it would look like its parent.
    if (this.#underRoot !== undefined) this.#taken[this.#underRoot] = false;
    this.#underRoot = first === undefined ? lane : undefined;
    return { lane, continues: first !== undefined, ends, starts, joins };
  }

  #merge(lane: number, further: readonly string[]): Merge {
    const starts: number[] = [];
    const joins: number[] = [];
    for (const parent of further) {
      const awaited = this.#towards.get(parent)?.[0];
      if (awaited === undefined) starts.push(this.#lead(this.#takeFree(), parent));
      else if (awaited !== lane && !starts.includes(awaited)) joins.push(awaited);
    }
    return { starts, joins };
  }

  #takeFree(): number {
    const free = this.#taken.indexOf(false);
    const lane = free === -1 ? this.#taken.length : free;
    this.#taken[lane] = true;
    return lane;
  }

  #lead(lane: number, parent: string): number {
    const others = this.#towards.get(parent);
    if (others) others.push(lane);
    else this.#towards.set(parent, [lane]);
    return lane;
  }
}
