// A quick and lenient cousin of `oddness`, which turns down most names and paths before any finder looks at them.
import { once } from "../once.ts";
import { FOLLOWERS } from "./randomness.ts";

/** What a pair of neighbours adds to a running score. A stretch is odd once that reaches `ODD`. */
const Weight = { rare: 3, plain: 1, common: -1, endOfShoutedWord: -4 } as const;
const ODD = 12;
/** Nearly all random stretches of 28 characters reach this, and nearly no names. */
export const VERY_ODD = 24;

const [ZERO, CAPITAL_A, SMALL_A] = [48, 65, 97];
const [PERCENT, BACKSLASH, UNDERSCORE] = [37, 92, 95];

/** By the byte that follows. An escape is as odd as what it stands for might be. */
function weightsAfter(digits: number): Int8Array {
  const row = new Int8Array(128).fill(digits, ZERO, ZERO + 10);
  row.fill(Weight.rare, CAPITAL_A, CAPITAL_A + 26).fill(Weight.rare, SMALL_A, SMALL_A + 26);
  row[PERCENT] = row[BACKSLASH] = Weight.rare;
  return row;
}

/** A row of 128 for each first byte. */
const pairWeights = once(() => {
  const weights = new Int8Array(128 * 128);
  const [afterDigit, afterLetter] = [weightsAfter(Weight.plain), weightsAfter(Weight.rare)];
  for (let digit = ZERO; digit < ZERO + 10; digit++) weights.set(afterDigit, digit << 7);
  FOLLOWERS.split(" ").forEach((followers, letter) => {
    const [capital, small] = [(CAPITAL_A + letter) << 7, (SMALL_A + letter) << 7];
    weights.set(afterLetter, capital);
    weights.set(afterLetter, small);
    weights[capital | UNDERSCORE] = Weight.endOfShoutedWord;
    for (let at = 0; at < followers.length; at++) {
      const follower = followers.charCodeAt(at);
      weights[small | follower] = weights[capital | follower] = Weight.common;
      weights[capital | (follower - SMALL_A + CAPITAL_A)] = Weight.plain;
    }
  });
  return weights;
});

/** The bytes must be ASCII. */
export function hasOddStretch(bytes: Buffer, start: number, end: number, least = ODD): boolean {
  const weights = pairWeights();
  let score = 0;
  for (let at = start + 1; at < end && score < least; at++) {
    score += weights[((bytes[at - 1] as number) << 7) | (bytes[at] as number)] as number;
    // Stops at zero, without a branch that the processor would guess wrong.
    score &= ~(score >> 31);
  }
  return score >= least;
}
