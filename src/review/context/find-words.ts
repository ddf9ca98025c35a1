// Finds given words in a file's bytes. It runs over the whole tree, so it compares hashes and makes few strings.
// A false match does no harm: it only makes a file look more worth reading.
import { declaredOn } from "../../syntax/indentation.ts";

const NEWLINE = 0x0a;
const SPACE = 0x20;
const FILTER_MASK = 0xffff;
/** So many of a word's lines are tried for its declaration: in one file, and in the whole tree. */
const TRIES = { inFile: 6, inTree: 600 };
const LONGEST_HEADING = 200;

const IS_WORD = byteSet(/[\w\x80-\xff]/);
/** What stands before a word that is being used, and never before one that is being declared. */
const PRECEDES_USE = byteSet(/[.(,=+\-|?[{"'`/\\]/);

interface Wanted {
  readonly word: string;
  /** The last file that held it, and what is known of it there. */
  file: number;
  isDeclared: boolean;
  triesInFile: number;
  triesInTree: number;
}

/** For a file, the words that it holds, and whether it seems to declare each. */
export function wordFinder(words: ReadonlySet<string>): (content: Buffer) => Pick<Wanted, "word" | "isDeclared">[] {
  const byHash = new Map<number, Wanted>();
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const word of words) {
    const hash = Buffer.from(word).reduce(nextHash, 0);
    byHash.set(hash, { word, file: 0, isDeclared: false, triesInFile: 0, triesInTree: 0 });
    filter[hash & FILTER_MASK] = 1;
  }

  let file = 0;
  return (content) => {
    file += 1;
    const found: Wanted[] = [];
    eachWord(content, filter, (hash, start) => {
      const wanted = byHash.get(hash);
      if (!wanted) return;
      if (wanted.file !== file) {
        wanted.file = file;
        wanted.isDeclared = false;
        wanted.triesInFile = 0;
        found.push(wanted);
      }
      if (wanted.isDeclared || wanted.triesInFile >= TRIES.inFile || wanted.triesInTree >= TRIES.inTree) return;
      const line = possibleHeading(content, start);
      if (line === undefined) return;
      wanted.triesInFile += 1;
      wanted.triesInTree += 1;
      wanted.isDeclared = declaredOn(line) === wanted.word;
    });
    return found;
  };
}

function eachWord(content: Buffer, filter: Uint8Array, visit: (hash: number, start: number) => void): void {
  // Locals, since the bundler turns a module's constants into variables that are loaded again for each byte.
  const [isWord, mask, length] = [IS_WORD, FILTER_MASK, content.length];
  for (let at = 0; at < length; at++) {
    if (isWord[content[at] as number] === 0) continue;
    const start = at;
    let hash = 0;
    for (; at < length && isWord[content[at] as number] === 1; at++) hash = nextHash(hash, content[at] as number);
    if (filter[hash & mask] === 1) visit(hash, start);
  }
}

function nextHash(hash: number, byte: number): number {
  return (Math.imul(hash, 16777619) + byte) & 0x3fffffff;
}

/** The line of the word at `at`, unless a glance shows that the word is being used there. */
function possibleHeading(content: Buffer, at: number): string | undefined {
  const before = content[at - 1] === SPACE ? content[at - 2] : content[at - 1];
  if (PRECEDES_USE[before ?? NEWLINE]) return undefined;
  let [start, end] = [at, at];
  while (start > 0 && at - start < LONGEST_HEADING && content[start - 1] !== NEWLINE) start--;
  while (end < content.length && end - at < LONGEST_HEADING && content[end] !== NEWLINE) end++;
  const line = content.toString("utf8", start, end);
  // An indented line that ends a statement is in a function's body, unless it says who may use it.
  return /^\s.*[;,]\s*$/.test(line) && !/^\s*p(ub|riv|rot)/.test(line) ? undefined : line;
}

function byteSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}
