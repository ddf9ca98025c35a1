// The cheap first look: finds the few stretches of a text that could hold a generated value.
import { once } from "../once.ts";
import type { Passage, Span } from "../passage.ts";
import { commonlyFollows, followerBits, isAlphanumeric, isDigit, isLower } from "../values/randomness.ts";

/** No token is shorter. */
export const SHORTEST_RUN = 16;
const SIGNS = "_-+/=.:~%$!|@\\";

const tokenBytes = once(() => {
  const table = new Uint8Array(256).fill(1, 48, 58).fill(1, 65, 91).fill(1, 97, 123);
  for (const code of Buffer.from(SIGNS)) table[code] = 1;
  return table;
});

/** Unbroken runs of token characters that are long enough, and are more than words. */
export function findRuns({ bytes, from, to }: Passage): Span[] {
  const isToken = tokenBytes();
  const runs: Span[] = [];
  let start = from;
  while (start > 0 && isToken[bytes[start - 1] as number]) start--;

  // Reading each window from its far end lets one stray byte rule out all that precedes it.
  while (start < to && start + SHORTEST_RUN <= bytes.length) {
    let end = start + SHORTEST_RUN;
    let at = end - 1;
    while (at >= start && isToken[bytes[at] as number]) at--;
    if (at >= start) {
      start = at + 1;
      continue;
    }
    while (end < bytes.length && isToken[bytes[end] as number]) end++;
    if (hasOddStretch(bytes, start, end)) runs.push({ start, end });
    start = end + 1;
  }
  return runs;
}

/** A lenient cousin of `oddness`: capitals, digits and rare pairs raise a score that common pairs wear down. */
function hasOddStretch(bytes: Buffer, start: number, end: number): boolean {
  const bits = followerBits();
  let score = 0;
  for (let at = start + 1; at < end; at++) {
    const first = bytes[at - 1] as number;
    const second = bytes[at] as number;
    if (!isAlphanumeric(second)) continue;
    const isCommon =
      isLower(second) && !isDigit(first) && (!isAlphanumeric(first) || commonlyFollows(bits, first, second));
    score = isCommon ? Math.max(score - 2, 0) : score + 3;
    if (score >= 12) return true;
  }
  return false;
}
