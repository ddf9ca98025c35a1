// Decides what a value that has a vendor's shape amounts to.
import type { Candidate, Rating } from "../candidate.ts";
import { weigh } from "../judge/weigh.ts";
import { lineBefore, matchAt, matchesAt, type Passage, type Span, surroundings } from "../passage.ts";
import { looksRandom, looksWritten } from "../values/randomness.ts";
import { isPublishedSample, isSample } from "../values/samples.ts";
import { Strength } from "../values/strength.ts";
import { CHECKS } from "./checks.ts";
import type { Format } from "./format.ts";
import { expressionOf, isDistinctive, type Matcher } from "./matchers.ts";

/** What may follow a distinctive prefix when the vendor has changed the shape, or the value was cut. */
const UNKNOWN_BODY = /[A-Za-z0-9][\w-]{18,510}[A-Za-z0-9]/y;
/** As a manual shows a long token. */
const CUT_SHORT = /\.{3}["']/y;

/** The token of this format at `start`, if there is one. `isNamed`: its name says both the vendor and "secret". */
export function matchFormat(passage: Passage, matcher: Matcher, start: number, isNamed = false): Candidate | undefined {
  const { format, prefix } = matcher;
  const match = matchAt(expressionOf(matcher), passage.text, start);
  if (match === null) return undefined;
  const span = { start, end: start + match[0].length };
  const rating = ratingOn(passage, matcher, span, match[0].slice(prefix.length), isNamed);
  return rating && { ...span, pattern: format.name, rating, basis: "shape" };
}

/** Random text behind a distinctive prefix, in a shape that the table does not know. */
export function matchUnknownShape(passage: Passage, { format, prefix }: Matcher, start: number): Candidate | undefined {
  if (!isDistinctive(format, prefix) || prefix.includes("/")) return undefined;
  const body = matchAt(UNKNOWN_BODY, passage.text, start + prefix.length)?.[0];
  if (body === undefined || !/[A-Za-z0-9]{16}/.test(body) || !/\d/.test(body) || !looksRandom(body)) return undefined;
  const isDoubtful = passage.place.purpose !== "live" || isSample(body, passage.place);
  const rating = format.role ? "harmless" : isDoubtful ? "info" : "low";
  return { start, end: start + prefix.length + body.length, pattern: format.name, rating, basis: "shape" };
}

function ratingOn(passage: Passage, matcher: Matcher, span: Span, body: string, isNamed: boolean): Rating | undefined {
  const { format, prefix } = matcher;
  const passes = format.check && CHECKS[format.check](prefix + body, body);
  if (format.role === undefined && passes && !isPublishedSample(body)) return "critical";

  const random = randomPart(body);
  if (isLookAlike(passage, matcher, span, random)) return isDistinctive(format, prefix) ? "info" : undefined;
  if (format.role === "public") return "harmless";
  if (isSample(random, passage.place) || matchesAt(CUT_SHORT, passage.text, span.end)) return "info";
  if (format.role === "id" || isShippedInClient(passage, format, span)) return "harmless";
  if (format.near !== undefined && prefix.length < 3) {
    return isNamed && !format.selfIssued ? "medium" : weigh(passage, span, Strength.token);
  }
  return passes === false || /test|sandbox/i.test(prefix) ? "medium" : "high";
}

/** Words, or a part of a blob, that have the shape by chance. The less the prefix says, the more the value must. */
function isLookAlike({ text, isBinary }: Passage, { format, prefix }: Matcher, span: Span, random: string): boolean {
  // Neighbouring bytes of a picture or a sound have nearly the same value.
  if (isBinary && /^(?:[A-Z]{24,}|[a-z]{24,})$/.test(random)) return true;
  if (isDistinctive(format, prefix)) return looksWritten(random);
  return isInWrappedBlob(text, span) || (format.near === undefined ? looksWritten(random) : !looksRandom(random));
}

/** Leaves out the fixed words of a webhook's address. */
function randomPart(body: string): string {
  return body.replace(/^[\w-]+\.[a-z.]+\/[a-z\d]+\//, "");
}

export function hasNearby(passage: Passage, span: Span, words: string): boolean {
  const around = surroundings(passage, span).toLowerCase();
  return words.split(" ").some((word) => around.includes(word));
}

function isShippedInClient(passage: Passage, { publicNear }: Format, span: Span): boolean {
  if (publicNear === undefined || !hasNearby(passage, span, publicNear)) return false;
  return !/(?:secret|admin|private|server|write|gemini)[^,;]{0,24}$/i.test(lineBefore(passage.text, span.start));
}

/** Whether the value begins a line in the middle of a certificate, an image or the like. */
function isInWrappedBlob(text: string, { start }: Span): boolean {
  return matchesAt(/(?<=\n[ \t]{0,40}[A-Za-z0-9+/]{60,80}\r?\n[ \t]{0,40})[A-Za-z0-9+/]{60}/y, text, start);
}
