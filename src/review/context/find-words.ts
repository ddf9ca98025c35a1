// Finds given words in a file's bytes. It runs over the whole tree, so it makes a string only of a likely match.
import { declaredOn } from "../../syntax/indentation.ts";

const NEWLINE = 0x0a;
const SPACE = 0x20;
const DOT = 0x2e;
const HASH_MASK = 0xffff;
/** So many of a word's lines in a file are tried for its declaration. */
const LINES_TRIED = 8;
const LONGEST_HEADING = 200;

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/[\w\x80-\xff]/.test(String.fromCharCode(byte))),
);

/** For a file, the words that it holds, and whether it seems to declare each. */
export function wordFinder(words: ReadonlySet<string>): (content: Buffer) => [word: string, isDeclared: boolean][] {
  const isWantedHash = new Uint8Array(HASH_MASK + 1);
  for (const word of words) isWantedHash[Buffer.from(word).reduce(nextHash, 0)] = 1;

  return (content) => {
    const offsets = new Map<string, number[]>();
    eachWord(content, isWantedHash, (start, end) => {
      const word = content.toString("utf8", start, end);
      if (!words.has(word)) return;
      const known = offsets.get(word) ?? [];
      if (known.length === 0) offsets.set(word, known);
      if (known.length < LINES_TRIED && content[start - 1] !== DOT) known.push(start);
    });
    return [...offsets].map(([word, starts]) => [word, starts.some((at) => declaredOn(lineAt(content, at)) === word)]);
  };
}

function eachWord(content: Buffer, isWantedHash: Uint8Array, visit: (start: number, end: number) => void): void {
  let start = 0;
  let hash = 0;
  for (let at = 0; at <= content.length; at++) {
    const byte = at < content.length ? (content[at] as number) : SPACE;
    if (IS_WORD_BYTE[byte]) {
      hash = nextHash(hash, byte);
      continue;
    }
    if (at > start && isWantedHash[hash]) visit(start, at);
    start = at + 1;
    hash = 0;
  }
}

function nextHash(hash: number, byte: number): number {
  return (hash * 31 + byte) & HASH_MASK;
}

function lineAt(content: Buffer, at: number): string {
  let [start, end] = [at, at];
  while (start > 0 && at - start < LONGEST_HEADING && content[start - 1] !== NEWLINE) start--;
  while (end < content.length && end - at < LONGEST_HEADING && content[end] !== NEWLINE) end++;
  return content.toString("utf8", start, end);
}
