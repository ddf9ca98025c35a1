// Tells generated text from written text. Entropy cannot at these lengths: a long identifier has as much as a key.
// What differs is the neighbours: people seldom write "qx", or a digit between two letters.
import { once } from "../once.ts";

/** For each letter from a to z, those that commonly follow it in English and in code: 40% of all pairs. */
export const FOLLOWERS =
  "bcdfgiklmnprstuvwxy aeijlorsuy acehiklmorstuy adeilorsuy abcdefgilmnopqrstvwxy aefilorstu aehilnorsu aeiortu " +
  "abcdefglmnoprstvxz aeosu eis adeilostuy abdeimopsuy acdefgiklnopstuv abcdfgiklmnoprstuvw aehiloprstuy u " +
  "acdefgiklmnoprstuvy acehiklmopstuwy acdefhilmnoprstuy abcdefgilmnprst aeio aehinors ceipt nopst e";

/** For each letter, a bit for each of its common followers. */
const followerBits = once(() =>
  Int32Array.from(FOLLOWERS.split(" "), (letters) => {
    let bits = 0;
    for (let at = 0; at < letters.length; at++) bits |= 1 << letterIndex(letters.charCodeAt(at));
    return bits;
  }),
);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLower = (code: number): boolean => code >= 97 && code <= 122;
export const isAlphanumeric = (code: number): boolean => isLower(code) || isUpper(code) || isDigit(code);
const letterIndex = (code: number): number => (code | 32) - 97;

function commonlyFollows(first: number, second: number): boolean {
  return (((followerBits()[letterIndex(first)] ?? 0) >> letterIndex(second)) & 1) === 1;
}

/** The share of neighbours that a person would not write: about 0.7 for a random value, under 0.2 for words. */
export function oddness(value: string): number {
  let pairs = 0;
  let odd = 0;
  for (let at = 1; at < value.length; at++) {
    const first = value.charCodeAt(at - 1);
    const second = value.charCodeAt(at);
    // Numbers are as much at home in names as in keys.
    if (!isAlphanumeric(first) || !isAlphanumeric(second) || (isDigit(first) && isDigit(second))) continue;
    pairs++;
    if (isOddPair(value, at)) odd++;
  }
  return odd / Math.max(pairs, FEWEST_PAIRS);
}

/** A value with fewer pairs than this is too short to look random. */
const FEWEST_PAIRS = 8;

function isOddPair(value: string, at: number): boolean {
  const first = value.charCodeAt(at - 1);
  const second = value.charCodeAt(at);
  if (isDigit(second)) return true;
  const startsWord = isUpper(second) && isLower(value.charCodeAt(at + 1)) && isLower(value.charCodeAt(at + 2));
  if (isDigit(first) || (isLower(first) && isUpper(second))) return !startsWord;
  return !commonlyFollows(first, second);
}

export function looksRandom(value: string): boolean {
  return oddness(value) >= 0.38;
}

/** So clearly generated that it is no code, whatever its signs happen to spell. */
export function isNoise(value: string): boolean {
  const hasEveryClass = /[A-Z]/.test(value) && /[a-z]/.test(value) && /\d/.test(value);
  const [shortest, least] = hasEveryClass ? [10, 0.42] : [12, 0.5];
  return value.length >= shortest && oddness(value) >= least && value.replace(/\W/g, "").length >= 0.55 * value.length;
}

/** So clearly words that even a vendor's prefix does not outweigh it. */
export function looksWritten(value: string): boolean {
  return oddness(value) < (value.length < 24 ? 0.12 : 0.25) && /[A-Za-z]{5}/.test(value);
}
