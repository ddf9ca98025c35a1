// The cheap first look: finds the few stretches of a text that could hold a generated value.
import { once } from "../once.ts";
import { matchAt, type Passage, type Span } from "../passage.ts";
import { hasOddStretch } from "../values/odd-stretch.ts";
import { tiered } from "./tiers.ts";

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

const searchFor = tiered(
  () => runsByExpression,
  () => runsBySkipping,
);

/** The runs that are more than words. */
export function findRuns(passage: Passage): Span[] {
  const { bytes, from, to } = passage;
  let first = from;
  while (first > 0 && tokenBytes()[bytes[first - 1] as number] === 1) first--;

  const runs: Span[] = [];
  searchFor(to - first)(passage, first, to, (start, end) => {
    if (hasOddStretch(bytes, start, end)) runs.push({ start, end });
  });
  return runs;
}

export const runsByExpression: RunSearch = ({ text }, from, to, found) => {
  for (let run = matchAt(RUN, text, from); run && run.index < to; run = matchAt(RUN, text, RUN.lastIndex)) {
    found(run.index, run.index + run[0].length);
  }
};

export const runsBySkipping: RunSearch = ({ bytes }, from, to, found) => {
  const isToken = tokenBytes();
  const limit = Math.min(to, bytes.length - SHORTEST_RUN + 1);
  let end = from;
  for (let start = nextRun(bytes, isToken, end, limit); start < limit; start = nextRun(bytes, isToken, end, limit)) {
    end = start + SHORTEST_RUN;
    while (end < bytes.length && isToken[bytes[end] as number] === 1) end++;
    found(start, end);
  }
};

/** Reading a would-be run from its far end lets one stray byte rule out all that precedes it. */
function nextRun(bytes: Buffer, isToken: Uint8Array, from: number, limit: number): number {
  let start = from;
  // The bytes from `start` up to here are known to be token characters.
  let known = from;
  while (start < limit) {
    const end = start + SHORTEST_RUN;
    let at = end - 1;
    while (at >= known && isToken[bytes[at] as number] === 1) at--;
    if (at < known) break;
    start = at + 1;
    known = end;
  }
  return start;
}
