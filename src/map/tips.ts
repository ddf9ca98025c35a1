import type { Node } from "./lanes.ts";

/** Sets of tips, with one bit for each. */
interface Ancestry {
  /** The tips among a commit's ancestors, and itself if it is one. */
  readonly reached: bigint;
  /** Those that lie behind another of them. */
  readonly behind: bigint;
}

const NONE: Ancestry = { reached: 0n, behind: 0n };

/** The graph of the tips alone: a tip's parents become the nearest tips that it contains. Children come first. */
export function onlyTips<Item extends Node>(nodes: readonly Item[], isTip: (node: Item) => boolean): Item[] {
  const ancestries = new Map<string, Ancestry>();
  const tips: Item[] = [];
  for (const node of nodes.toReversed()) {
    const [first = NONE, ...further] = node.parents.map((parent) => ancestries.get(parent) ?? NONE);
    const ancestry = further.reduce(union, first);
    if (isTip(node)) {
      const parents = members(ancestry.reached & ~ancestry.behind).flatMap((bit) => tips[bit]?.id ?? []);
      ancestries.set(node.id, { reached: ancestry.reached | (1n << BigInt(tips.length)), behind: ancestry.reached });
      tips.push({ ...node, parents });
    } else ancestries.set(node.id, ancestry);
  }
  return tips.reverse();
}

function union(a: Ancestry, b: Ancestry): Ancestry {
  return { reached: a.reached | b.reached, behind: a.behind | b.behind };
}

/** The bits that are set, highest first. */
function members(set: bigint): number[] {
  const digits = set.toString(2);
  return [...digits.matchAll(/1/g)].map(({ index }) => digits.length - 1 - index);
}
