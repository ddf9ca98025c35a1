// Masks several texts alike. A password is recognised by the name that it is assigned to in one file, and its value
// is just as secret in another file, a path, a reply or an error.
import { MASK } from "./mask.ts";
import type { Leak, Scanner } from "./scanner.ts";

/** Hides the secrets in any text, and keeps its line count. `path` tells what kind of file it is. */
export type Mask = (text: string, path?: string) => string;

export interface Masker {
  /** Notes the secret values in `text`, so that `mask` hides them wherever they recur. */
  learn(text: string, path: string): void;
  readonly mask: Mask;
}

/** A shorter value could be an ordinary word, so it is masked only where the scanner finds it. */
const SHORTEST_VALUE = 8;
/** A doubtful value such as `postgres` is more often a word of the code than a password. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z_-]{1,15}|[A-Z_]{1,15})$/;

export function createMasker(scanner: Scanner): Masker {
  const known = new KnownValues();
  return {
    learn(text, path) {
      const bytes = Buffer.from(text);
      for (const leak of scanner.scan(bytes, path)) for (const value of valuesOf(leak, bytes)) known.add(value);
    },
    mask: (text, path = "") => known.hideIn(scanner.mask(text, path)),
  };
}

/** Line by line, since a key may be quoted in part. */
function valuesOf({ start, end, severity }: Leak, bytes: Buffer): string[] {
  return bytes
    .toString("utf8", start, end)
    .split("\n")
    .map((line) => line.trim())
    .filter((value) => value.length >= SHORTEST_VALUE && !value.startsWith("-----"))
    .filter((value) => severity !== "info" || !PLAIN_WORD.test(value));
}

/** Finds any number of values, of any length, in one pass. A regular expression made of them has a size limit. */
class KnownValues {
  readonly #values = new Set<string>();
  /** The lengths of the values that start alike, the longest first. */
  readonly #lengthsByStart = new Map<number, number[]>();
  /** Rules out most places before a hash is worked out. */
  readonly #mayStart = new Uint8Array(1 << 16);

  add(value: string): void {
    this.#values.add(value);
    this.#mayStart[glanceAt(value, 0)] = 1;
    const start = hashAt(value, 0);
    const lengths = this.#lengthsByStart.get(start) ?? [];
    if (lengths.includes(value.length)) return;
    this.#lengthsByStart.set(
      start,
      [...lengths, value.length].sort((a, b) => b - a),
    );
  }

  hideIn(text: string): string {
    if (this.#values.size === 0) return text;
    let [masked, done] = ["", 0];
    for (let at = 0; at + SHORTEST_VALUE <= text.length; at++) {
      if (this.#mayStart[glanceAt(text, at)] === 0) continue;
      const length = this.#lengthsByStart
        .get(hashAt(text, at))
        ?.find((each) => this.#values.has(text.slice(at, at + each)));
      if (length === undefined) continue;
      masked += text.slice(done, at) + MASK;
      done = at + length;
      at = done - 1;
    }
    return masked + text.slice(done);
  }
}

/** The first and the last character of a value's start, as 16 bits. */
function glanceAt(text: string, from: number): number {
  return ((text.charCodeAt(from) << 8) ^ text.charCodeAt(from + SHORTEST_VALUE - 1)) & 0xffff;
}

function hashAt(text: string, from: number): number {
  let hash = 0;
  for (let at = from; at < from + SHORTEST_VALUE; at++) hash = (hash * 31 + text.charCodeAt(at)) & 0x3fffffff;
  return hash;
}
