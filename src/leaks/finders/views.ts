// Searches a text as its reader sees it: without the padding of UTF-16, a terminal's colours or a notebook's JSON.
import type { Candidate, Finder } from "../candidate.ts";
import { type Passage, passageOf } from "../passage.ts";
import { type Place, placeOf } from "../place.ts";

/** A text made from the passage, and where in the passage each of its bytes stands. */
interface View {
  text: string;
  offsets: ArrayLike<number>;
  place: Place;
}

export function findInViews(passage: Passage, search: Finder): Candidate[] {
  const view = wideView(passage) ?? notebookView(passage) ?? colourlessView(passage);
  if (view === undefined) return [];
  const { text, offsets, place } = view;
  const [from, to] = [passage.from, passage.to].map((offset) => firstAtOrAfter(offsets, text.length, offset));
  return search(passageOf(Buffer.from(text, "latin1"), place, from, to)).map((candidate) => ({
    ...candidate,
    start: offsets[candidate.start] as number,
    end: (offsets[candidate.end - 1] as number) + 1,
  }));
}

function firstAtOrAfter(offsets: ArrayLike<number>, length: number, offset: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] as number) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** ASCII in UTF-16 or UTF-32 of either byte order, with or without a byte order mark: NULs part its characters. */
const WIDE_TEXT = /(?:[^\0]\0){8,}[^\0]?|(?:[^\0]\0\0\0){8,}[^\0]?/g;
const NEWLINE = 0x0a;

function wideView({ bytes, text, place, isBinary }: Passage): View | undefined {
  if (!isBinary) return undefined;
  const stretches = [...text.matchAll(WIDE_TEXT)];
  if (stretches.length === 0) return undefined;
  const [narrow, offsets] = [Buffer.allocUnsafe(text.length), new Int32Array(text.length)];
  let length = 0;
  for (const { index, 0: wide } of stretches) {
    for (let at = index; at < index + wide.length; at += wide[2] === "\0" ? 4 : 2) {
      narrow[length] = bytes[at] as number;
      offsets[length++] = at;
    }
    narrow[length] = NEWLINE;
    offsets[length++] = index + wide.length - 1;
  }
  return { text: narrow.toString("latin1", 0, length), offsets, place };
}

/** An escape, or the quotes and the comma between two lines of a cell. */
const NOTEBOOK_SYNTAX = /\\n",\s{0,40}"|\\u001b\[[\d;]{0,20}m|\\["\\nt]|"/g;
const MEANINGS: Readonly<Record<string, string>> = { n: "\n", t: "\t", u: "", '"': '"', "\\": "\\" };

function notebookView({ text, place }: Passage): View | undefined {
  // The view is given another path, so that it is read as source and not unescaped twice.
  if (!place.path.endsWith(".ipynb")) return undefined;
  return rewritten(text, NOTEBOOK_SYNTAX, (syntax) => MEANINGS[syntax[1] ?? "n"] ?? "", placeOf(`${place.path}.py`));
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what is sought.
const COLOUR = /\x1b\[[\d;]{0,20}[mK]/g;

function colourlessView({ text, place }: Passage): View | undefined {
  return text.includes("\x1b") && text.search(COLOUR) !== -1 ? rewritten(text, COLOUR, () => "", place) : undefined;
}

/** `meaningOf` gives one character or none for each match of `syntax`. */
function rewritten(text: string, syntax: RegExp, meaningOf: (match: string) => string, place: Place): View {
  const offsets = new Int32Array(text.length);
  let [length, done] = [0, 0];
  const copyUpTo = (end: number): void => {
    while (done < end) offsets[length++] = done++;
  };
  const plain = text.replace(syntax, (match: string, index: number) => {
    const meaning = meaningOf(match);
    copyUpTo(index + meaning.length);
    done = index + match.length;
    return meaning;
  });
  copyUpTo(text.length);
  return { text: plain, offsets, place };
}
