// The recovery phrase of a wallet: twelve to twenty-four short words.
import type { Candidate } from "../candidate.ts";
import { weigh } from "../judge/weigh.ts";
import { matchAt, type Passage } from "../passage.ts";
import { Strength } from "../values/strength.ts";

export const MNEMONIC = "Wallet recovery phrase";

const SHAPE =
  /(?<=mne|mneu)monic\w{0,12}["']? ?[:=] ?["']?((?:[a-z]{3,8} ){11}(?:(?:[a-z]{3,8} ){3}){0,4}[a-z]{3,8})(?![\w ])/iy;
/** The word list has none of these, and a sentence nearly always has one. */
const PROSE = /\b(?:the|and|for|with|your|are)\b/;

/** `at` is where "monic" stands. */
export function matchMnemonic(passage: Passage, at: number): Candidate | undefined {
  const [whole = "", phrase] = matchAt(SHAPE, passage.text, at) ?? [];
  if (phrase === undefined || PROSE.test(phrase)) return undefined;
  const span = { start: at + whole.length - phrase.length, end: at + whole.length };
  // The phrases that development tools ship repeat one word.
  const rating = new Set(phrase.split(" ")).size < 10 ? "info" : weigh(passage, span, Strength.token);
  return { ...span, pattern: MNEMONIC, rating, basis: "context" };
}
