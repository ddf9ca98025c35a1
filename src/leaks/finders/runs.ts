// The cheap first look: finds the few stretches of a text that could hold a generated value.
import { once } from "../once.ts";
import { matchAt, type Passage, type Span } from "../passage.ts";
import { hasOddStretch } from "../values/odd-stretch.ts";

/** No token is shorter. */
export const SHORTEST_RUN = 16;
const RUN = /[\w+/=.:~%$!|@\\-]{16,}/g;

/** 1 for each byte that `RUN` takes. */
const tokenBytes = once(() => {
  const table = new Uint8Array(256).fill(1, 48, 58).fill(1, 65, 91).fill(1, 97, 123);
  for (const sign of Buffer.from("_+/=.:~%$!|@\\-")) table[sign] = 1;
  return table;
});

/** The runs of token characters, long enough for a token, that begin between `from` and `to`. */
type RunSearch = (passage: Passage, from: number, to: number, found: (start: number, end: number) => void) => void;

/** The runs that are more than words. */
export function findRuns(passage: Passage, isBulk: boolean): Span[] {
  const { bytes, from, to } = passage;
  let first = from;
  while (first > 0 && tokenBytes()[bytes[first - 1] as number] === 1) first--;

  const runs: Span[] = [];
  (isBulk ? runsByGroups : runsByExpression)(passage, first, to, (start, end) => {
    if (hasOddStretch(bytes, start, end)) runs.push({ start, end });
  });
  return runs;
}

export const runsByExpression: RunSearch = ({ text }, from, to, found) => {
  for (let run = matchAt(RUN, text, from); run && run.index < to; run = matchAt(RUN, text, RUN.lastIndex)) {
    found(run.index, run.index + run[0].length);
  }
};

export const runsByGroups: RunSearch = ({ bytes }, from, to, found) => {
  const [isToken, pairMasks] = [tokenBytes(), tokenPairs()];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const limit = Math.min(to + SHORTEST_RUN, bytes.length - 3);
  let end = from;
  for (
    let start = nextDozen(view, pairMasks, end, limit);
    start !== -1;
    start = nextDozen(view, pairMasks, end, limit)
  ) {
    end = start + 12;
    while (start > from && isToken[bytes[start - 1] as number] === 1) start--;
    while (end < bytes.length && isToken[bytes[end] as number] === 1) end++;
    if (end - start >= SHORTEST_RUN && start < to) found(start, end);
  }
};

/** All bits set for each pair of token bytes. */
const tokenPairs = once(() => {
  const isToken = tokenBytes();
  return new Int8Array(1 << 16).map((_, pair) => -((isToken[pair & 255] as number) & (isToken[pair >> 8] as number)));
});

/**
 * Where three groups of four token bytes stand in a row, as they do in any run, or -1.
 * Counting them with masks leaves the processor no branch to guess wrong at every word.
 */
function nextDozen(view: DataView, pairMasks: Int8Array, from: number, limit: number): number {
  let groups = 0;
  let at = from;
  for (; at < limit && groups < 3; at += 4) {
    const four = view.getInt32(at, true);
    groups = (groups + 1) & (pairMasks[four & 0xffff] as number) & (pairMasks[four >>> 16] as number);
  }
  return groups === 3 ? at - 12 : -1;
}
