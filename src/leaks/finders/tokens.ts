// Finds the tokens in a run that their own shape gives away.
import { hasNearby, matchFormat, matchUnknownShape } from "../formats/judge.ts";
import { anyInnerMark, type Matcher, markedInside, pairCode, partners, prefixed } from "../formats/matchers.ts";
import type { Hit } from "../hit.ts";
import { NEARBY, type Passage, type Span } from "../passage.ts";
import { isAlphanumeric, looksRandom } from "../values/randomness.ts";
import { matchJwt } from "./jwt.ts";
import { matchBareKey } from "./private-keys.ts";

/** This far into base64, a sign such as `+` or `_` is a digit of the blob and no boundary. */
const BLOB_LENGTH = 100;
const [BACKSLASH, PLUS, DASH, SLASH, UNDERSCORE] = [92, 43, 45, 47, 95];

export function findTokens(passage: Passage, run: Span, hits: Hit[]): void {
  const { bytes, text } = passage;
  const hasInnerMark = run.end - run.start >= 32 && anyInnerMark().test(text.slice(run.start, run.end));
  let stretchStart = run.start;
  for (let at = run.start; at < run.end - 10; at++) {
    if (at > run.start && !isBoundary(bytes, at)) continue;
    if (!isBase64Sign(bytes[at - 1])) stretchStart = at;
    else if (at - stretchStart > BLOB_LENGTH) continue;

    const hit =
      matchPrefixed(passage, at, stretchStart) ??
      (hasInnerMark ? matchMarkedInside(passage, at, stretchStart) : undefined);
    if (hit === undefined) continue;
    hits.push(hit, ...findPartner(passage, hit));
    at = hit.end - 1;
  }
}

/** After a sign, or after an escaped line break. */
function isBoundary(bytes: Buffer, at: number): boolean {
  return !isAlphanumeric(bytes[at - 1] as number) || bytes[at - 2] === BACKSLASH;
}

function isBase64Sign(code: number | undefined): boolean {
  return code === PLUS || code === DASH || code === SLASH || code === UNDERSCORE;
}

/** The longest prefix wins; among equals, the longest token. */
function matchPrefixed(passage: Passage, at: number, stretchStart: number): Hit | undefined {
  const { bytes, text } = passage;
  const filed = prefixed().get(pairCode(bytes[at] as number, bytes[at + 1] as number)) ?? [];
  const matchers = filed.filter(
    ({ prefix }) => text.startsWith(prefix, at) && !isInsideBlob(text, stretchStart, at, prefix),
  );
  let best: Hit | undefined;
  let bestPrefix = "";
  for (const matcher of matchers) {
    if (matcher.prefix.length < bestPrefix.length) break;
    const hit = matchNear(passage, matcher, at);
    const isBetter =
      hit && (best === undefined || hit.end > best.end || (hit.end === best.end && matcher.format.near !== undefined));
    if (isBetter) [best, bestPrefix] = [hit, matcher.prefix];
  }
  return (
    best ??
    matchJwt(passage, at) ??
    matchBareKey(passage, at) ??
    (matchers[0] && matchUnknownShape(passage, matchers[0], at))
  );
}

function matchNear(passage: Passage, matcher: Matcher, at: number): Hit | undefined {
  const hit = matchFormat(passage, matcher, at);
  const { near } = matcher.format;
  return hit && (near === undefined || hasNearby(passage, hit, near)) ? hit : undefined;
}

/** A short prefix turns up by chance after a sign in random text. */
function isInsideBlob(text: string, stretchStart: number, at: number, prefix: string): boolean {
  const head = text.slice(stretchStart, at);
  if (head.length < 12 || (head.endsWith("/") && /[_-]/.test(prefix))) return false;
  return prefix.length < 6 && looksRandom(head);
}

function matchMarkedInside(passage: Passage, at: number, stretchStart: number): Hit | undefined {
  if (isInsideBlob(passage.text, stretchStart, at, "")) return undefined;
  for (const matcher of markedInside()) {
    const hit = matchFormat(passage, matcher, at);
    if (hit !== undefined) return hit;
  }
  return undefined;
}

/** The shapeless secret that is written close to an id. */
function findPartner(passage: Passage, id: Hit): Hit[] {
  const matcher = partners().get(id.pattern);
  if (matcher === undefined || id.verdict === "info") return [];
  const from = Math.max(0, id.start - NEARBY);
  return [...passage.text.slice(from, id.end + NEARBY).matchAll(/(?<![\w+/-])[\w+/]{24}/g)]
    .flatMap(({ index }) => matchFormat(passage, matcher, from + index) ?? [])
    .filter(({ start, end }) => start !== id.start && fitsAlphabet(passage.text.slice(start, end), matcher));
}

/** Keeps a commit id or a path from passing for base64. */
function fitsAlphabet(value: string, { format }: Matcher): boolean {
  return looksRandom(value) && (format.body.startsWith("{hex") || (/[a-z]/.test(value) && /[A-Z]/.test(value)));
}
