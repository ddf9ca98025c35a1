// The formats, indexed by the clue that leads to each. An expression is compiled when its clue first turns up.
import { escapeRegExp } from "../../support/pattern.ts";
import { once } from "../once.ts";
import type { Passage } from "../passage.ts";
import { formats, PREFIXES_BY_PAIR } from "./all.ts";
import { type Format, prefixesOf } from "./format.ts";
import { shapeSource } from "./shape.ts";

/** One format under one of its prefixes. */
export interface Matcher {
  format: Format;
  prefix: string;
  /** Set by `expressionOf`. */
  compiled?: RegExp;
}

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
  const filed = PREFIXES_BY_PAIR[((bytes[at] as number) << 8) | (bytes[at + 1] as number)];
  const isThere = (prefix: string): boolean =>
    prefix.length === 2 || (prefix.charCodeAt(2) === bytes[at + 2] && text.startsWith(prefix, at));
  return filed?.some(isThere) ? filed.filter(isThere).flatMap((prefix) => byPrefix().get(prefix) ?? []) : undefined;
}

const byPrefix = once(() => {
  const index = new Map<string, Matcher[]>();
  for (const format of formats()) for (const prefix of prefixesOf(format)) file(index, prefix, { format, prefix });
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
    if (format.near === undefined || prefixesOf(format).length > 0) continue;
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

function file<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = index.get(key);
  if (items === undefined) index.set(key, [item]);
  else items.push(item);
}
