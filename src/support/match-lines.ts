// Which lines two versions of a file share, by patience diff. See adr/0016.
// Plain loops and no destructuring of arrays: this runs before V8 has optimised anything.

/** Beyond this many nested gaps, what is left counts as replaced. It keeps the work linear in the file's length. */
const DEEPEST = 24;

/** A line's index on each side. */
interface Pair {
  readonly old: number;
  readonly now: number;
}

interface Versions {
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly origins: Int32Array;
}

/** For each line of `after`, the index of the line of `before` that it continues, or -1. The indexes ascend. */
export function matchLines(before: readonly string[], after: readonly string[]): Int32Array {
  const origins = new Int32Array(after.length).fill(-1);
  matchBetween({ before, after, origins }, { old: -1, now: -1 }, { old: before.length, now: after.length }, 0);
  return origins;
}

/** Matches the lines that lie between two matched pairs. */
function matchBetween(versions: Versions, above: Pair, below: Pair, depth: number): void {
  const { before, after, origins } = versions;
  let { old, now } = above;
  let { old: oldEnd, now: nowEnd } = below;
  while (old + 1 < oldEnd && now + 1 < nowEnd && before[old + 1] === after[now + 1]) origins[++now] = ++old;
  while (old + 1 < oldEnd && now + 1 < nowEnd && before[oldEnd - 1] === after[nowEnd - 1]) origins[--nowEnd] = --oldEnd;
  if (old + 1 === oldEnd || now + 1 === nowEnd || depth > DEEPEST) return;

  const top = { old, now };
  let bottom: Pair = { old: oldEnd, now: nowEnd };
  const anchors = longestChain(rarestPairs(versions, top, bottom));
  for (let link = anchors; link; link = link.previous) {
    origins[link.pair.now] = link.pair.old;
    if (link.pair.now + 1 < bottom.now) matchBetween(versions, link.pair, bottom, depth + 1);
    bottom = link.pair;
  }
  if (anchors) matchBetween(versions, top, bottom, depth + 1);
}

/** Where one text occurs. */
interface Occurrences {
  readonly inOld: number[];
  inNew: number;
  paired: number;
}

/** The shared lines that repeat least, each paired with its counterpart in turn, in the order of the new side. */
function rarestPairs({ before, after }: Versions, above: Pair, below: Pair): Pair[] {
  const byText = new Map<string | undefined, Occurrences>();
  for (let old = above.old + 1; old < below.old; old++) {
    const known = byText.get(before[old]);
    if (known) known.inOld.push(old);
    else byText.set(before[old], { inOld: [old], inNew: 0, paired: 0 });
  }
  const shared: { now: number; text: Occurrences }[] = [];
  for (let now = above.now + 1; now < below.now; now++) {
    const text = byText.get(after[now]);
    if (!text) continue;
    text.inNew += 1;
    shared.push({ now, text });
  }

  const repeats = ({ inOld, inNew }: Occurrences): number => Math.max(inOld.length, inNew);
  const fewest = shared.reduce((least, { text }) => Math.min(least, repeats(text)), Number.POSITIVE_INFINITY);
  return shared
    .filter(({ text }) => repeats(text) === fewest)
    .map(({ now, text }) => ({ old: text.inOld[text.paired++] ?? -1, now }))
    .filter(({ old }) => old !== -1);
}

interface Chain {
  readonly pair: Pair;
  readonly previous: Chain | undefined;
}

/** The most pairs that keep their order on the old side too, from the last one back. */
function longestChain(pairs: readonly Pair[]): Chain | undefined {
  const piles: Chain[] = [];
  for (const pair of pairs) {
    let low = 0;
    let high = piles.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((piles[middle]?.pair.old ?? 0) < pair.old) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair, previous: low > 0 ? piles[low - 1] : undefined };
  }
  return piles.at(-1);
}
