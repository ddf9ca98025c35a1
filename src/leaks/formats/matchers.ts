// The formats, indexed by the clue that leads to each. An expression is compiled when its clue first turns up.
import { groupBy } from "../../support/group-by.ts";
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
  const matchers = formats().flatMap((format) => prefixesOf(format).map((prefix): Matcher => ({ format, prefix })));
  return groupBy(matchers, ({ prefix }) => prefix);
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
  const entries = formats().flatMap((format) => {
    if (format.near === undefined || prefixesOf(format).length > 0) return [];
    const matcher: Matcher = { format, prefix: format.prefix ?? "" };
    const keywords = format.near.replace(/[_.-]/g, "").split(" ");
    return keywords.map((keyword) => ({ keyword, matcher }));
  });
  return groupBy(entries, ({ keyword }) => keyword.slice(0, KEYWORD_STEM));
});

/** By the name of an id's format, the secret that goes with it. */
export const partners = once(
  () => new Map(formats().flatMap(({ name, partner }) => (partner ? [[name, unprefixed(partner)] as const] : []))),
);

function unprefixed(format: Format): Matcher {
  return { format, prefix: "" };
}
