// Decides what a value with no vendor's shape amounts to, given its name.
import type { Candidate, Rating } from "../candidate.ts";
import type { Passage } from "../passage.ts";
import { ratingByPlace } from "../values/rating.ts";
import { type Strength, strengthOf } from "../values/strength.ts";
import { isLiteral, isSetting } from "./literal.ts";
import { kindOfName, type NameKind, SECRET_WORD, wordsOf } from "./names.ts";
import type { Assignment } from "./syntax.ts";

export const GENERIC_PASSWORD = "Generic password";
export const GENERIC_SECRET = "Generic secret";

export function judgeAssignment(passage: Passage, assignment: Assignment): Candidate | undefined {
  const { name, value, start, end } = assignment;
  if (!SECRET_WORD.test(name) || !isLiteral(passage, assignment)) return undefined;
  const kind = kindOfName(name);
  if (kind === "attribute" || kind === "other") return undefined;
  const rating = ratingOn(passage, assignment, kind, strengthOf(value, passage.place));
  const pattern = kind === "password" ? GENERIC_PASSWORD : GENERIC_SECRET;
  return rating && { start, end, pattern, rating, basis: "context" };
}

function ratingOn(passage: Passage, assignment: Assignment, kind: NameKind, strength: Strength): Rating | undefined {
  const { value, loose } = assignment;
  const isToken = strength === "random" && value.length >= 16;
  if (!isToken && (isLabel(assignment) || (loose && !isSetting(passage, assignment)))) return undefined;
  if (kind === "password") return ratingByPlace(passage, assignment, strength);
  if (strength === "sample") return value.length >= 16 && /\d/.test(value) ? "info" : undefined;
  if (!(kind === "secret" ? suitsSecret(assignment, strength) : isToken)) return undefined;
  return isPlainKey(assignment) ? "info" : ratingByPlace(passage, assignment, strength);
}

/** People make up a secret as they do a password, but a token comes from a machine. */
function suitsSecret({ name, value }: Assignment, strength: Strength): boolean {
  if (strength === "random" && value.length >= 12) return true;
  return /[^a-z-]/.test(value) && strength !== "word" && /secret|key|cred|psk/i.test(name);
}

/** The name of a field or a message, as in PASSWORD = "user_password", or the name itself once more. */
function isLabel({ name, value }: Assignment): boolean {
  if (/^[A-Za-z_.-]*(?:pass(?:word|wd|phrase)|pwd)[A-Za-z_.:-]*\d?$/i.test(value)) return true;
  const words = wordsOf(name);
  return words.length > 1 && wordsOf(value).join("").includes(words.slice(-2).join(""));
}

/** In a record's field as vague as "key", a hash, a UUID or a short id is most often what it seems. */
function isPlainKey({ name, link, value, quoted }: Assignment): boolean {
  if (/^primary_?key$/i.test(name)) return value.length < 40;
  const isField = !link.includes(" =") && (link !== "=" || quoted);
  return isField && /^\W*keys?$/i.test(name) && (value.length < 24 || /^[\dA-Fa-f-]+$/.test(value));
}
