// The formats, indexed by the clue that leads to each. An expression is compiled when its clue first turns up.
import { escapeRegExp } from "../../support/pattern.ts";
import { once } from "../once.ts";
import type { Passage } from "../passage.ts";
import { formats } from "./all.ts";
import type { Format } from "./format.ts";
import { shapeSource } from "./shape.ts";

/** One format under one of its prefixes. */
export interface Matcher {
  format: Format;
  prefix: string;
  /** Set by `expressionOf`. */
  compiled?: RegExp;
}

/** A prefix too short to be sought, such as PayPal's "E", leaves the format to be found by its keyword. */
const SHORTEST_PREFIX = 2;
/** A keyword is filed under so many of its first letters. */
export const KEYWORD_STEM = 2;

/** Whether the prefix is evidence by itself, whatever the length of what follows. */
export function isDistinctive({ near, exact }: Format, prefix: string): boolean {
  return near === undefined && exact === undefined && prefix.length >= (/[_.:/-]/.test(prefix) ? 4 : 6);
}

/** Sticky. Behind a distinctive prefix a token may be longer than any seen so far; otherwise it must end there. */
export function expressionOf(matcher: Matcher): RegExp {
  const { format, prefix } = matcher;
  const ending = isDistinctive(format, prefix) ? "[A-Za-z0-9]*" : "(?![A-Za-z0-9+]|[_/-][\\w+/-]{8})";
  matcher.compiled ??= new RegExp(escapeRegExp(prefix) + shapeSource(format.body) + ending, "y");
  return matcher.compiled;
}

/** The formats whose prefix stands at `at`, the longest prefix first. */
export function prefixedAt({ bytes, text }: Passage, at: number): Matcher[] | undefined {
  const pair = ((bytes[at] as number) << 8) | (bytes[at + 1] as number);
  if (prefixFilter()[slot(pair, bytes[at + 2] as number)] === 0) return undefined;
  const filed = byPair().get(pair);
  const isThere = ({ prefix }: Matcher): boolean =>
    prefix.length === 2 || (prefix.charCodeAt(2) === bytes[at + 2] && text.startsWith(prefix, at));
  return filed?.some(isThere) ? filed.filter(isThere).sort((a, b) => b.prefix.length - a.prefix.length) : undefined;
}

const slot = (pair: number, third: number): number => (Math.imul(pair, 0x9e3779b1) >>> 24) | ((third & 31) << 8);

/** Marks how each prefix begins. Nearly every boundary in a text is turned down by this alone. */
const prefixFilter = once(() => {
  const filter = new Uint8Array(1 << 13);
  for (const [pair, matchers] of byPair()) {
    for (const { prefix } of matchers) {
      if (prefix.length > 2) filter[slot(pair, prefix.charCodeAt(2))] = 1;
      else for (let third = 0; third < 32; third++) filter[slot(pair, third)] = 1;
    }
  }
  return filter;
});

/** By the first two characters of the prefix. */
const byPair = once(() => {
  const index = new Map<number, Matcher[]>();
  for (const format of formats()) {
    if (!hasPrefix(format)) continue;
    for (const prefix of format.prefix.split(" ")) {
      file(index, (prefix.charCodeAt(0) << 8) | prefix.charCodeAt(1), { format, prefix });
    }
  }
  return index;
});

/** Formats with neither prefix nor keyword, whose mark is further in. */
export const markedInside = once((): Matcher[] =>
  formats()
    .filter(({ prefix, near }) => prefix === undefined && near === undefined)
    .map(unprefixed),
);

/** Finds any of those by what follows its first stretch of random characters. */
export const anyInnerMark = once(() => {
  const marks = markedInside().map(({ format }) => shapeSource(format.body.replace(/^(?:\{\w+:[\d-]+\})+/, "")));
  return new RegExp(marks.join("|"));
});

/** Formats that only a keyword gives away, by the keyword's stem. Keywords lose their punctuation. */
export const keyworded = once(() => {
  const index = new Map<string, { keyword: string; matcher: Matcher }[]>();
  for (const format of formats()) {
    if (format.near === undefined || hasPrefix(format)) continue;
    const matcher = { format, prefix: format.prefix ?? "" };
    for (const keyword of format.near.replace(/[_.-]/g, "").split(" ")) {
      file(index, keyword.slice(0, KEYWORD_STEM), { keyword, matcher });
    }
  }
  return index;
});

/** By the name of an id's format, the secret that goes with it. */
export const partners = once(
  () => new Map(formats().flatMap(({ name, partner }) => (partner ? [[name, unprefixed(partner)] as const] : []))),
);

function unprefixed(format: Format): Matcher {
  return { format, prefix: "" };
}

function hasPrefix(format: Format): format is Format & { prefix: string } {
  return format.prefix !== undefined && format.prefix.length >= SHORTEST_PREFIX;
}

function file<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = index.get(key);
  if (items === undefined) index.set(key, [item]);
  else items.push(item);
}
