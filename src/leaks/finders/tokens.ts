// Finds the tokens in a run that their own shape gives away.

import type { Candidate } from "../candidate.ts";
import { hasNearby, matchFormat, matchUnknownShape } from "../formats/match.ts";
import { anyInnerMark, isDistinctive, type Matcher, markedInside, partners, prefixedAt } from "../formats/matchers.ts";
import { matchesAt, NEARBY, type Passage, type Span } from "../passage.ts";
import { hasOddStretch, VERY_ODD } from "../values/odd-stretch.ts";
import { isAlphanumeric, looksRandom } from "../values/randomness.ts";
import { matchBareKey } from "./bare-keys.ts";
import { matchJwt } from "./jwt.ts";

/** What must be left of a run for a token to begin there. */
const SHORTEST_TOKEN = 14;
/** This far into base64, a sign such as `+` or `_` is a digit of the blob and no boundary. */
const BLOB_LENGTH = 100;
const [PLUS, DASH, SLASH, BACKSLASH, UNDERSCORE] = [43, 45, 47, 92, 95];

export function findTokens(passage: Passage, run: Span): Candidate[] {
  const { bytes, text } = passage;
  const candidates: Candidate[] = [];
  const hasInnerMark =
    run.end - run.start >= 34 &&
    hasOddStretch(bytes, run.start, run.end, VERY_ODD) &&
    anyInnerMark().test(text.slice(run.start, run.end));
  // Where the stretch of base64 digits began that `at` is in.
  let stretch = run.start;
  for (
    let at = afterColourCode(passage, run.start);
    at <= run.end - SHORTEST_TOKEN;
    at = nextBoundary(bytes, at, run.end)
  ) {
    if (!isBase64Sign(bytes[at - 1])) stretch = at;
    else if (at - stretch > BLOB_LENGTH) continue;

    const candidate = matchAnyShape(passage, at, stretch, hasInnerMark);
    if (candidate === undefined) continue;
    candidates.push(candidate, ...findPartner(passage, candidate));
    at = candidate.end - 1;
  }
  return candidates.length === 0 && passage.isBinary ? findGluedToken(passage, run) : candidates;
}

/** The end of a terminal's colour code, however its escape character is written. */
const COLOUR_CODE = /(?<=\[[\d;]{0,20})\d{0,3}[mK]/y;
const [SEMICOLON, BRACKET] = [59, 91];

function afterColourCode({ bytes, text }: Passage, start: number): number {
  const mayBeCode = bytes[start - 1] === BRACKET || bytes[start - 1] === SEMICOLON;
  return mayBeCode && matchesAt(COLOUR_CODE, text, start) ? COLOUR_CODE.lastIndex : start;
}

/** Databases and compilers store one string straight after another, so there a prefix counts with no sign before it. */
function findGluedToken(passage: Passage, run: Span): Candidate[] {
  for (let at = run.start + 1; at <= run.end - SHORTEST_TOKEN; at++) {
    const matchers = prefixedAt(passage, at)?.filter(
      ({ format, prefix }) =>
        isDistinctive(format, prefix) || (format.partner !== undefined && run.end - run.start < BLOB_LENGTH),
    );
    const candidate = matchers && matchBest(passage, matchers, at);
    if (candidate !== undefined && candidate.rating !== "info") return [candidate, ...findPartner(passage, candidate)];
  }
  return [];
}

/** A token begins after a sign, or after an escaped line break. */
function nextBoundary(bytes: Buffer, from: number, end: number): number {
  if (bytes[from - 1] === BACKSLASH) return from + 1;
  let at = from;
  while (at < end && isAlphanumeric(bytes[at] as number)) at++;
  return at + 1;
}

function isBase64Sign(code: number | undefined): boolean {
  return code === PLUS || code === DASH || code === SLASH || code === UNDERSCORE;
}

function matchAnyShape(passage: Passage, at: number, stretch: number, hasInnerMark: boolean): Candidate | undefined {
  const { text } = passage;
  const matchers = prefixedAt(passage, at)?.filter(({ prefix }) => !isInsideBlob(text.slice(stretch, at), prefix));
  return (
    (matchers && matchBest(passage, matchers, at)) ??
    (hasInnerMark && !isInsideBlob(text.slice(stretch, at), "") ? matchBest(passage, markedInside(), at) : undefined) ??
    matchJwt(passage, at) ??
    matchBareKey(passage, at) ??
    (matchers?.[0] && matchUnknownShape(passage, matchers[0], at))
  );
}

/** The longest prefix wins; among equals the longest token, and then a format whose keyword is there. */
function matchBest(passage: Passage, matchers: readonly Matcher[], at: number): Candidate | undefined {
  let best: { candidate: Candidate; prefix: string } | undefined;
  for (const matcher of matchers) {
    const { prefix, format } = matcher;
    if (best !== undefined && prefix.length < best.prefix.length) break;
    const candidate = matchFormat(passage, matcher, at);
    if (candidate === undefined || (format.near !== undefined && !hasNearby(passage, candidate, format.near))) continue;
    const gain = candidate.end - (best?.candidate.end ?? 0);
    if (gain > 0 || (gain === 0 && format.near !== undefined)) best = { candidate, prefix };
  }
  return best?.candidate;
}

/** A short prefix turns up by chance after a sign in random text, which `head` would then be. */
function isInsideBlob(head: string, prefix: string): boolean {
  if (head.length < 12 || prefix.length >= 6) return false;
  // No alphabet has both, so this is a token in the path of a URL.
  return !(head.endsWith("/") && /[_-]/.test(prefix)) && looksRandom(head);
}

/** The shapeless secret that is written close to an id. */
function findPartner(passage: Passage, id: Candidate): Candidate[] {
  const matcher = partners().get(id.pattern);
  if (matcher === undefined || id.rating === "info") return [];
  const from = Math.max(0, id.start - NEARBY);
  return [...passage.text.slice(from, id.end + NEARBY).matchAll(/(?<![\w+/-])[\w+/]{24}/g)]
    .flatMap(({ index }) => matchFormat(passage, matcher, from + index) ?? [])
    .filter(({ start, end }) => start !== id.start && fitsAlphabet(passage.text.slice(start, end), matcher));
}

/** Keeps a commit id or a path from passing for base64. */
function fitsAlphabet(value: string, { format }: Matcher): boolean {
  return looksRandom(value) && (format.body.startsWith("{hex") || (/[a-z]/.test(value) && /[A-Z]/.test(value)));
}
