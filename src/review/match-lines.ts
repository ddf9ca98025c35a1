// Which lines two versions of a file share, by patience diff. See adr/0025.

/** Beyond this many nested gaps, what is left counts as replaced. It keeps the work linear in the file's length. */
const DEEPEST = 24;

type Pair = readonly [before: number, after: number];

interface Range {
  readonly from: number;
  readonly to: number;
}

/** For each line of `after`, the index of the line of `before` that it continues, or -1. The indexes ascend. */
export function matchLines(before: readonly string[], after: readonly string[]): Int32Array {
  const origins = new Int32Array(after.length).fill(-1);

  function matchGap([oldFrom, newFrom]: Pair, [oldTo, newTo]: Pair, depth: number): void {
    while (oldFrom < oldTo && newFrom < newTo && before[oldFrom] === after[newFrom]) origins[newFrom++] = oldFrom++;
    while (oldFrom < oldTo && newFrom < newTo && before[oldTo - 1] === after[newTo - 1]) origins[--newTo] = --oldTo;
    if (oldFrom === oldTo || newFrom === newTo || depth > DEEPEST) return;

    const oldPlaces = placesOf(before, { from: oldFrom, to: oldTo });
    const newPlaces = placesOf(after, { from: newFrom, to: newTo });
    const anchors = longestAscending(rarestPairs(oldPlaces, newPlaces));
    if (anchors.length === 0) return;

    let start: Pair = [oldFrom, newFrom];
    for (const anchor of anchors) {
      matchGap(start, anchor, depth + 1);
      origins[anchor[1]] = anchor[0];
      start = [anchor[0] + 1, anchor[1] + 1];
    }
    matchGap(start, [oldTo, newTo], depth + 1);
  }

  matchGap([0, 0], [before.length, after.length], 0);
  return origins;
}

type Places = ReadonlyMap<string, readonly number[]>;

function placesOf(lines: readonly string[], { from, to }: Range): Places {
  const places = new Map<string, number[]>();
  for (let index = from; index < to; index++) {
    const line = lines[index] ?? "";
    const known = places.get(line);
    if (known) known.push(index);
    else places.set(line, [index]);
  }
  return places;
}

/** The shared lines that repeat least, each paired with its counterpart in turn, in the order of the new side. */
function rarestPairs(oldPlaces: Places, newPlaces: Places): Pair[] {
  let fewest = Number.POSITIVE_INFINITY;
  let pairs: Pair[] = [];
  for (const [line, inNew] of newPlaces) {
    const inOld = oldPlaces.get(line);
    if (!inOld) continue;
    const repeats = Math.max(inOld.length, inNew.length);
    if (repeats > fewest) continue;
    if (repeats < fewest) [fewest, pairs] = [repeats, []];
    for (const [turn, oldIndex] of inOld.slice(0, inNew.length).entries()) pairs.push([oldIndex, inNew[turn] ?? 0]);
  }
  return pairs.sort((a, b) => a[1] - b[1]);
}

interface Chain {
  readonly pair: Pair;
  readonly previous: Chain | undefined;
}

/** The most pairs that keep their order on the old side too. */
function longestAscending(pairs: readonly Pair[]): Pair[] {
  const piles: Chain[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((piles[middle]?.pair[0] ?? 0) < pair[0]) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair, previous: piles[low - 1] };
  }
  const longest: Pair[] = [];
  for (let chain = piles.at(-1); chain; chain = chain.previous) longest.push(chain.pair);
  return longest.reverse();
}
