// The formats, indexed by the clue that leads to each. An expression is compiled when its clue first turns up.
import { escapeRegExp } from "../../support/pattern.ts";
import { once } from "../once.ts";
import type { Passage } from "../passage.ts";
import { FORMATS } from "./all.ts";
import type { Format } from "./format.ts";
import { shapeSource } from "./shape.ts";

/** One format under one of its prefixes. */
export interface Matcher {
  format: Format;
  prefix: string;
  /** Sticky. */
  expression: () => RegExp;
}

/** A prefix too short to be sought, such as PayPal's "E", leaves the format to be found by its keyword. */
const SHORTEST_PREFIX = 2;
/** A keyword is filed under so many of its first letters. */
export const KEYWORD_STEM = 2;

/** Whether the prefix is evidence by itself, whatever the length of what follows. */
export function isDistinctive({ near, exact }: Format, prefix: string): boolean {
  return near === undefined && exact === undefined && prefix.length >= (/[_.:/-]/.test(prefix) ? 4 : 6);
}

function matcherOf(format: Format, prefix = ""): Matcher {
  const expression = once(() => {
    const ending = isDistinctive(format, prefix) ? "[A-Za-z0-9]*" : "(?![A-Za-z0-9+]|[_/-][\\w+/-]{8})";
    return new RegExp(escapeRegExp(prefix) + shapeSource(format.body) + ending, "y");
  });
  return { format, prefix, expression };
}

/** The formats whose prefix stands at `at`, the longest prefix first. */
export function prefixedAt({ bytes, text }: Passage, at: number): Matcher[] | undefined {
  const filed = prefixed().get(pairCode(bytes[at] as number, bytes[at + 1] as number));
  const isThere = ({ prefix }: Matcher): boolean =>
    prefix.length === 2 || (prefix.charCodeAt(2) === bytes[at + 2] && text.startsWith(prefix, at));
  return filed?.some(isThere) ? filed.filter(isThere) : undefined;
}

function pairCode(first: number, second: number): number {
  return (first << 8) | second;
}

/** By their first two characters, the longest prefix first. */
const prefixed = once(() => {
  const index = new Map<number, Matcher[]>();
  for (const format of FORMATS) {
    if (!hasPrefix(format)) continue;
    for (const prefix of format.prefix.split(" ")) {
      file(index, pairCode(prefix.charCodeAt(0), prefix.charCodeAt(1)), matcherOf(format, prefix));
    }
  }
  for (const matchers of index.values()) matchers.sort((a, b) => b.prefix.length - a.prefix.length);
  return index;
});

/** Formats with neither prefix nor keyword, whose mark is further in. `mark` finds all but their first stretch. */
export const markedInside = once(() =>
  FORMATS.filter(({ prefix, near }) => prefix === undefined && near === undefined).map((format) => ({
    ...matcherOf(format),
    mark: shapeSource(format.body.replace(/^(?:\{\w+:[\d-]+\})+/, "")),
  })),
);

export const anyInnerMark = once(
  () =>
    new RegExp(
      markedInside()
        .map(({ mark }) => mark)
        .join("|"),
    ),
);

/** Formats that only a keyword gives away, by the keyword's stem. Keywords lose their punctuation. */
export const keyworded = once(() => {
  const index = new Map<string, { keyword: string; matcher: Matcher }[]>();
  for (const format of FORMATS) {
    if (format.near === undefined || hasPrefix(format)) continue;
    const matcher = matcherOf(format, format.prefix);
    for (const keyword of format.near.replace(/[_.-]/g, "").split(" ")) {
      file(index, keyword.slice(0, KEYWORD_STEM), { keyword, matcher });
    }
  }
  return index;
});

/** By the name of an id's format, the secret that goes with it. */
export const partners = once(
  () => new Map(FORMATS.flatMap(({ name, partner }) => (partner ? [[name, matcherOf(partner)] as const] : []))),
);

function hasPrefix(format: Format): format is Format & { prefix: string } {
  return format.prefix !== undefined && format.prefix.length >= SHORTEST_PREFIX;
}

function file<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = index.get(key);
  if (items === undefined) index.set(key, [item]);
  else items.push(item);
}
