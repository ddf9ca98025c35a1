// Weighs a value that is given as a secret against the place where it stands. See adr/0011.
import type { Rating } from "../candidate.ts";
import { before, lineBefore, type Passage, type Span } from "../passage.ts";
import { holdsLabels } from "../place.ts";
import { Strength } from "../values/strength.ts";

/** Those who explain an API type a short jumble; a value this long was pasted. */
const PASTED_LENGTH = 24;

export function weigh(passage: Passage, value: Span & { hasRealHost?: boolean }, strength: Strength): Rating {
  const { purpose } = passage.place;
  const isGenerated = strength >= Strength.random;
  if (isGenerated && value.hasRealHost) return "high";
  if (purpose === "test" || purpose === "manual" || isInDocComment(passage, value.start)) return "info";
  const isExplanation = purpose === "notes" || isInComment(passage, value.start);
  if (!isGenerated) return isExplanation || holdsLabels(passage.place) ? "info" : "low";
  if (!isExplanation) return "medium";
  return value.end - value.start >= PASTED_LENGTH ? "low" : "info";
}

function isInComment({ text, place }: Passage, index: number): boolean {
  return place.isSource && /^\s*(?:\/[/*]|#(?!define))/.test(lineBefore(text, index));
}

const DOC_COMMENT = /^\s*(?:\/\/[/!]|\* |[#\s]+=> |>>>|\.\.\. )/;
const OPENS_DOCSTRING = /(?:^\s*|:\s*\n\s*|(?:EXAMPLES|DOCUMENTATION|RETURN) = )r?$/;

/** The manual of a function, where code that is only commented out never stands. */
function isInDocComment({ text, place }: Passage, index: number): boolean {
  if (!place.isSource) return false;
  if (DOC_COMMENT.test(lineBefore(text, index))) return true;
  const head = before(text, index, 4096);
  const quotes = Math.max(head.lastIndexOf('"""'), head.lastIndexOf("'''"));
  return quotes !== -1 && OPENS_DOCSTRING.test(before(head, quotes, 40));
}
