// Finds any of a few words, in any case.
import { groupBy } from "../../support/group-by.ts";
import { escapeRegExp } from "../../support/pattern.ts";
import { matchAt, NEARBY, type Passage } from "../passage.ts";

type Found = (word: string, at: number) => void;

/** Calls `found` for each word that begins between `from` and `to`, in order. */
export type WordSearch = (passage: Passage, from: number, to: number, found: Found) => void;

/** `words` have at least three bytes each, their stem, and no capital of ASCII. */
export function wordSearch(words: readonly string[], isBulk: boolean): WordSearch {
  const search = isBulk ? searchByFilter(words) : searchByExpression(words);
  return (passage, from, to, found) => search(passage, from, Math.min(to, passage.bytes.length - 2), found);
}

export function searchByExpression(words: readonly string[]): WordSearch {
  // Whole words, or ignoring case, would take several times as long to compile.
  const beginnings = new Set(words.map((word) => word.slice(0, 4).toLowerCase()));
  const anyWord = new RegExp(escapeRegExp([...beginnings].join("\n")).replaceAll("\n", "|"), "g");
  const byStem = groupByStem(words);
  return ({ bytes, text }, from, to, found) => {
    const sought = text.slice(0, to + NEARBY).toLowerCase();
    let at = matchAt(anyWord, sought, from)?.index ?? to;
    for (; at < to; at = matchAt(anyWord, sought, at + 1)?.index ?? to) {
      reportWords(byStem.get(stemAt(bytes, at)), bytes, at, found);
    }
  };
}

export function searchByFilter(words: readonly string[]): WordSearch {
  const filter = filterFor(words);
  const byStem = groupByStem(words);
  // Most blocks that pass the filter do so by chance, and this is quicker to ask than the map.
  const stems = new Uint8Array(1 << 12);
  for (const stem of byStem.keys()) stems[slot(stem) >> 4] = 1;
  return ({ bytes }, from, to, found) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    // The filter reads six bytes at a time, so the last few offsets count as likely.
    const last = Math.min(to, bytes.length - 6);
    let at = from;
    for (let block = from; block <= to; block += 4) {
      block = nextLikely(view, filter, block, last);
      for (at = Math.max(at, block - 1); at < Math.min(block + 4, to); at++) {
        const stem = stemAt(bytes, at);
        if (stems[slot(stem) >> 4] === 1) reportWords(byStem.get(stem), bytes, at, found);
      }
    }
  };
}

/** The next block of four bytes in which, or just before which, a word may begin. */
function nextLikely(view: DataView, filter: Uint8Array, from: number, last: number): number {
  let at = from;
  for (; at <= last; at += 4) {
    const first = filter[slot(view.getInt32(at, true))] as number;
    const second = filter[slot(view.getInt32(at + 2, true))] as number;
    if ((first | second) !== 0) break;
  }
  return at;
}

/** Marks two overlapping groups of four bytes in each word, so that looking at every second offset is enough. */
function filterFor(words: readonly string[]): Uint8Array {
  const filter = new Uint8Array(1 << 16);
  for (const word of words) {
    for (let code = 0; code < 32; code++) {
      const any = String.fromCharCode(code);
      const five = Buffer.from(word.length >= 5 ? word : any + word + any, "latin1");
      filter[slot(five.readInt32LE(0))] = filter[slot(five.readInt32LE(1))] = 1;
    }
  }
  return filter;
}

/** Hashes four bytes to sixteen bits, letter case aside. The outer two keep five bits, so "any byte" is 32 cases. */
function slot(fourBytes: number): number {
  return Math.imul(fourBytes & 0x1f5f5f1f, 0x2545f491) >>> 16;
}

function reportWords(words: readonly string[] | undefined, bytes: Buffer, at: number, found: Found): void {
  if (words !== undefined) for (const word of words) if (standsAt(word, bytes, at)) found(word, at);
}

function groupByStem(words: readonly string[]): Map<number, string[]> {
  return groupBy(words, (word) => stemOf(word.charCodeAt(0), word.charCodeAt(1), word.charCodeAt(2)));
}

function stemAt(bytes: Buffer, at: number): number {
  return stemOf(bytes[at] as number, bytes[at + 1] as number, bytes[at + 2] as number);
}

function stemOf(first: number, second: number, third: number): number {
  return (first | (second << 8) | (third << 16)) & 0x5f5f5f;
}

function standsAt(word: string, bytes: Buffer, at: number): boolean {
  let matched = 0;
  while (matched < word.length && lowerCase(bytes[at + matched] ?? 0) === word.charCodeAt(matched)) matched++;
  return matched === word.length;
}

function lowerCase(code: number): number {
  return code >= 65 && code <= 90 ? code + 32 : code;
}
