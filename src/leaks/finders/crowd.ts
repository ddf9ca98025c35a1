// Following a clue costs a thousand times as much as passing a byte, so text that is all clues would be slow to scan.
// Where clues crowd, they are followed only near something that could be a password.
import { matchAt, NEARBY } from "../passage.ts";

/** This many clues in this many bytes are a crowd. Code that deals in passwords seldom has as many. */
const [CROWD, STRETCH] = [32, 1024];
/** Letters and digits in one word, or more letters than a word has. */
const POSSIBLE_VALUE = /[A-Za-z]{2}\d|\d[A-Za-z]{2}|[A-Za-z]\d\d|\b[A-Za-z]{16}/g;

/** Gives a test of whether a clue is worth following, to be asked about each clue in `text` in order. */
export function crowdFilter(text: string): (at: number) => boolean {
  const clues: number[] = [];
  let nextValue = Number.NEGATIVE_INFINITY;
  return (at) => {
    if (clues.at(-1) !== at) clues.push(at);
    if (clues.length <= CROWD || at - (clues[clues.length - 1 - CROWD] as number) > STRETCH) return true;
    if (nextValue < at - NEARBY) nextValue = matchAt(POSSIBLE_VALUE, text, at - NEARBY)?.index ?? Infinity;
    return nextValue < at + NEARBY;
  };
}
