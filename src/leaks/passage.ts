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
}

export interface Span {
  start: number;
  end: number;
}

/** How far a name, a command or a keyword may stand from the value that it speaks of. */
export const NEARBY = 256;

export function passageOf(bytes: Buffer, place: Place, from = 0, to = bytes.length): Passage {
  return { bytes, text: bytes.toString("latin1"), from, to, place };
}

/** The text up to where a clue to a sought value can stand, so that a search stops there. */
export function soughtText({ text, to }: Passage): string {
  return text.length > to + NEARBY ? text.slice(0, to + NEARBY) : text;
}

/** Where `clue` stands in the sought text, or up to `reach` before it. */
export function occurrences(passage: Passage, clue: string, reach = NEARBY): number[] {
  const text = soughtText(passage);
  const found: number[] = [];
  for (let at = text.indexOf(clue, passage.from - reach); at !== -1; at = text.indexOf(clue, at + 1)) found.push(at);
  return found;
}

/** Runs a sticky expression at `index`, or a global one from there. */
export function matchAt(expression: RegExp, text: string, index: number): RegExpExecArray | null {
  expression.lastIndex = index;
  return expression.exec(text);
}

export function before(text: string, index: number, reach = NEARBY): string {
  return text.slice(Math.max(0, index - reach), index);
}

/** The nearby part of the line that leads up to `index`. */
export function lineBefore(text: string, index: number): string {
  const head = before(text, index);
  return head.slice(head.lastIndexOf("\n") + 1);
}

/** What surrounds a value: the file's path and the nearby text, without the value itself. */
export function surroundings({ text, place }: Passage, { start, end }: Span): string {
  return `${place.path}\n${before(text, start)}\n${text.slice(end, end + NEARBY)}`;
}
