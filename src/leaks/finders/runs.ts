// The cheap first look: finds the few stretches of a text that could hold a generated value.
import { once } from "../once.ts";
import { matchAt, type Passage, type Span } from "../passage.ts";
import { FOLLOWERS } from "../values/randomness.ts";
import { tiered } from "./tiers.ts";

/** No token is shorter. */
export const SHORTEST_RUN = 16;
const SIGNS = "_-+/=.:~%$!|@\\";
const [PERCENT, BACKSLASH, UNDERSCORE] = [37, 92, 95];
const [DIGITS, CAPITALS, SMALL_LETTERS] = [
  [48, 58],
  [65, 91],
  [97, 123],
] as const;

const tokenBytes = once(() => {
  const table = new Uint8Array(256)
    .fill(1, ...DIGITS)
    .fill(1, ...CAPITALS)
    .fill(1, ...SMALL_LETTERS);
  for (const code of Buffer.from(SIGNS)) table[code] = 1;
  return table;
});

/** A lenient cousin of `oddness`: what each pair of neighbours adds to a running score, which marks a run at `ODD`. */
const Weight = { rare: 3, plain: 1, common: -1, endOfShoutedWord: -4 } as const;
const ODD = 12;

const pairWeights = once(() => {
  const row = (digits: number, capitals: number, smallLetters: number): Int8Array =>
    new Int8Array(128)

      .fill(digits, ...DIGITS)
      .fill(capitals, ...CAPITALS)
      .fill(smallLetters, ...SMALL_LETTERS);
  const weights = new Int8Array(128 * 128);
  const afterDigit = row(Weight.plain, Weight.rare, Weight.rare);
  for (let digit = DIGITS[0]; digit < DIGITS[1]; digit++) weights.set(afterDigit, digit << 7);
  const afterLetter = row(Weight.rare, Weight.rare, Weight.rare);
  FOLLOWERS.split(" ").forEach((followers, letter) => {
    const [capital, small] = [(CAPITALS[0] + letter) << 7, (SMALL_LETTERS[0] + letter) << 7];
    weights.set(afterLetter, capital);
    weights.set(afterLetter, small);
    weights[capital | UNDERSCORE] = Weight.endOfShoutedWord;
    for (let at = 0; at < followers.length; at++) {
      const follower = followers.charCodeAt(at);
      weights[small | follower] = weights[capital | follower] = Weight.common;
      weights[capital | (follower - 32)] = Weight.plain;
    }
  });
  // An escape ends in a digit or a letter, and the next one follows at once.
  for (let first = 0; first < 128; first++)
    weights[(first << 7) | PERCENT] = weights[(first << 7) | BACKSLASH] = Weight.rare;
  return weights;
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
  const isToken = tokenBytes();
  let first = from;
  while (first > 0 && isToken[bytes[first - 1] as number] === 1) first--;

  const runs: Span[] = [];
  searchFor(to - first)(passage, first, to, (start, end) => {
    if (hasOddStretch(bytes, start, end, pairWeights())) runs.push({ start, end });
  });
  return runs;
}

const RUN = /[\w+/=.:~%$!|@\\-]{16,}/g;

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

function hasOddStretch(bytes: Buffer, start: number, end: number, weights: Int8Array): boolean {
  let score = 0;
  for (let at = start + 1; at < end && score < ODD; at++) {
    score += weights[((bytes[at - 1] as number) << 7) | (bytes[at] as number)] as number;
    // Stops at zero, without a branch that the processor would guess wrong.
    score &= ~(score >> 31);
  }
  return score >= ODD;
}
