// Finds the code that a model quoted in a file's hunks, whatever it did to white space and line prefixes.
import { printable } from "../../support/text.ts";
import { type DiffLine, type FilePatch, lineNumber } from "../diff/patch.ts";

/** How much code, in characters, a quote may skip between two of its lines. */
const LONGEST_OMISSION = 1500;
/** A quote that occurs more often than this is sought only in the places nearest to the claimed line. */
const MOST_TRIES = 50;
/** "+12| ", "-| ", "12: ", "12 + ", "L12:", or a bare sign. */
const LINE_PREFIX = /^\s?[ +-]?\s{0,8}(?:L?\d{1,7}\s{0,8}[+-]?\s?[|:]?|\|)?/;
const ELLIPSIS = /(?:\/\/|#)? ?(?:\.\.\.|…)/;

export interface QuoteMatch {
  readonly line: number;
  readonly lineEnd: number;
  /** How far the claimed line is from it. */
  readonly distance: number;
  /** The lines of the diff that it covers. */
  readonly lines: readonly DiffLine[];
}

export type QuoteFinder = (quote: string, claimedLine: number) => QuoteMatch | undefined;

/** Code without its white space, and where each line starts in it. */
interface Stream {
  readonly text: string;
  readonly starts: readonly number[];
  readonly lines: readonly DiffLine[];
}

export function quoteFinder(patch: FilePatch): QuoteFinder {
  const shown = patch.hunks.flat();
  // Code that is there now wins over an equal line that was removed.
  const streams = [shown.filter(({ kind }) => kind !== "removed"), shown].map(toStream);
  return (quote, claimedLine) => {
    for (const fragments of readings(quote)) {
      const [best] = streams
        .flatMap((stream) => findIn(patch, stream, fragments, claimedLine) ?? [])
        .sort((a, b) => a.distance - b.distance);
      // Bare punctuation proves nothing, unless it is on the very line.
      if (best && (best.distance === 0 || /[\p{L}\p{N}]/u.test(fragments.join("")))) return best;
    }
    return undefined;
  };
}

/** The ways to read a quote, the most literal first. Each is a list of fragments that must occur in order. */
function readings(quote: string): string[][] {
  const literal = quote.split(/\r?\n/);
  const unfenced = literal.filter((line) => !/^\s*```\w*\s*$/.test(line)).map((line) => line.replace(/^`+|`+$/g, ""));
  const unsigned = unfenced.map((line) => line.replace(/^[+-]/, ""));
  const unnumbered = unfenced.map((line) => line.replace(LINE_PREFIX, ""));
  const elided = unnumbered.flatMap((line) => line.split(ELLIPSIS));
  return [literal, unsigned, unnumbered, elided]
    .map((lines) => lines.map(squeeze).filter(Boolean))
    .filter((fragments) => fragments.length > 0);
}

function findIn(patch: FilePatch, stream: Stream, fragments: string[], claimed: number): QuoteMatch | undefined {
  const [first = "", ...rest] = fragments;
  const numberAt = (index: number): number => lineNumber(patch, stream.lines[index] as DiffLine);

  const starts: { offset: number; index: number }[] = [];
  for (let offset = stream.text.indexOf(first); offset !== -1; ) {
    const index = lineAt(stream, offset);
    starts.push({ offset, index });
    offset = stream.text.indexOf(first, stream.starts[index + 1] ?? stream.text.length);
  }
  starts.sort((a, b) => Math.abs(numberAt(a.index) - claimed) - Math.abs(numberAt(b.index) - claimed));

  const matches = starts.slice(0, MOST_TRIES).flatMap(({ offset, index }) => {
    const end = follow(stream.text, offset + first.length, rest);
    if (end === undefined) return [];
    const last = lineAt(stream, end - 1);
    const [line, lineEnd] = [numberAt(index), numberAt(last)];
    const distance = Math.max(line - claimed, claimed - lineEnd, 0);
    return [{ length: end - offset, line, lineEnd, distance, lines: stream.lines.slice(index, last + 1) }];
  });
  // The tightest match, so that a common first line does not stretch a quote over unrelated code.
  return matches.sort((a, b) => a.length - b.length || a.distance - b.distance)[0];
}

/** Where the last fragment ends, if each follows the one before closely enough. */
function follow(text: string, from: number, fragments: readonly string[]): number | undefined {
  let end = from;
  for (const fragment of fragments) {
    const skipped = text.slice(end, end + LONGEST_OMISSION + fragment.length).indexOf(fragment);
    if (skipped === -1) return undefined;
    end += skipped + fragment.length;
  }
  return end;
}

function toStream(lines: readonly DiffLine[]): Stream {
  const starts: number[] = [];
  let text = "";
  for (const line of lines) {
    starts.push(text.length);
    text += squeeze(line.text);
  }
  return { text, starts, lines };
}

function lineAt({ starts }: Stream, offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

function squeeze(code: string): string {
  return printable(code).replace(/\s+/g, "");
}
