import type { Place } from "./place.ts";

/** A stretch of content for the finders to search. */
export interface Passage {
  bytes: Buffer;
  /** The same as Latin-1, so that an index into the text is an index into the bytes. */
  text: string;
  /** Candidates are sought from here up to `to`; the rest is context. */
  from: number;
  to: number;
  place: Place;
  /** It holds a NUL, as text does not. */
  isBinary: boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** How far a name, a command or a keyword may stand from the value that it speaks of. */
export const NEARBY = 256;

export function passageOf(bytes: Buffer, place: Place, from = 0, to = bytes.length): Passage {
  // As blank lines, a byte order mark keeps its length and lets the first line begin like any other.
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const text = hasMark ? `\n\n\n${bytes.toString("latin1", 3)}` : bytes.toString("latin1");
  return { bytes, text, from, to, place, isBinary: bytes.includes(0) };
}

/** Runs a sticky expression at `index`, or a global one from there. */
export function matchAt(expression: RegExp, text: string, index: number): RegExpExecArray | null {
  expression.lastIndex = index;
  return expression.exec(text);
}

/** Like `matchAt`, at less cost. After a match, the expression's `lastIndex` is where it ends. */
export function matchesAt(expression: RegExp, text: string, index: number): boolean {
  expression.lastIndex = index;
  return expression.test(text);
}

export function before(text: string, index: number, reach = NEARBY): string {
  return text.slice(Math.max(0, index - reach), index);
}

/** The nearby part of the line that leads up to `index`. */
export function lineBefore(text: string, index: number): string {
  const head = before(text, index);
  // Searching backwards is slow on a long line, and forwards quick.
  return head.includes("\n") ? head.slice(head.lastIndexOf("\n") + 1) : head;
}

/** What surrounds a value: the file's path and the nearby text, without the value itself. */
export function surroundings({ text, place }: Passage, { start, end }: Span): string {
  return `${place.path}\n${before(text, start)}\n${text.slice(end, end + NEARBY)}`;
}
