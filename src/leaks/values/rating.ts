// Weighs a value that is given as a secret against the place where it stands.
import type { Candidate, Rating } from "../candidate.ts";
import { before, lineBefore, type Passage, type Span, surroundings } from "../passage.ts";
import { type Strength, strengthOf } from "./strength.ts";

/** Those who explain an API type a short jumble; a value this long was pasted. */
const PASTED_LENGTH = 24;

/** The candidate for a value that its position shows to be a password. `value` is what the span means, if it is encoded. */
export function judgePassword(
  passage: Passage,
  span: Span,
  pattern: string,
  value = passage.text.slice(span.start, span.end),
): Candidate | undefined {
  const rating = ratingByPlace(passage, span, strengthOf(value, passage.place));
  return rating && { ...span, pattern, rating, basis: "context" };
}

export function ratingByPlace(passage: Passage, { start, end }: Span, strength: Strength): Rating | undefined {
  if (strength === "none") return undefined;
  const { purpose } = passage.place;
  if (strength === "sample" || strength === "word" || purpose === "test" || purpose === "manual") return "info";
  const isExplanation = purpose === "notes" || isInComment(passage, start);
  if (strength === "chosen") return isExplanation || isSettingNearby(passage, { start, end }) ? "info" : "low";
  if (!isExplanation) return "medium";
  return end - start >= PASTED_LENGTH ? "low" : "info";
}

/** A word that is also the name of the user or the database, as in the settings of a throwaway container. */
function isSettingNearby(passage: Passage, span: Span): boolean {
  const value = passage.text.slice(span.start, span.end);
  return /^[a-z]+$/.test(value) && surroundings(passage, span).toLowerCase().includes(value);
}

const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!define)|>>>|\.\.\.)/;
const OPENS_DOCSTRING = /(?:(?:^|:)\s*\n\s*|(?:EXAMPLES|DOCUMENTATION|RETURN) = )r?$/;

function isInComment({ text, place }: Passage, index: number): boolean {
  if (!place.isSource) return false;
  if (COMMENT.test(lineBefore(text, index))) return true;
  const head = before(text, index, 4096);
  const quotes = Math.max(head.lastIndexOf('"""'), head.lastIndexOf("'''"));
  return quotes !== -1 && OPENS_DOCSTRING.test(before(head, quotes, 40));
}
