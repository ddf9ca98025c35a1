// The one judge of values that have no vendor's shape: it weighs the name, the value and the context.
import type { Candidate } from "../candidate.ts";
import type { Passage } from "../passage.ts";
import type { Field, Tie } from "../structure/field.ts";
import { PASSWORD_HASH } from "../values/non-secrets.ts";
import { Strength, strengthOf } from "../values/strength.ts";
import { isExplainedAway, kindInContext } from "./context.ts";
import { isSecretKind, kindOfName, type SecretKind, wordsOf } from "./names.ts";
import { weigh } from "./weigh.ts";

export const GENERIC_PATTERNS = {
  password: "Generic password",
  secret: "Generic secret",
  hash: "Password hash",
} as const;

/** The less a name says, the more its value must. People make up passwords, but a token comes from a machine. */
const LEAST_FOR_NAME: Readonly<Record<SecretKind, Strength>> = {
  password: Strength.textbook,
  secret: Strength.chosen,
  maybePassword: Strength.mixed,
  token: Strength.random,
  key: Strength.token,
};

/** The same for the syntax. */
const LEAST_FOR_TIE: Readonly<Record<Tie, Strength>> = {
  stored: Strength.textbook,
  login: Strength.word,
  firm: Strength.phrase,
  local: Strength.mixed,
  likely: Strength.mixed,
  loose: Strength.token,
};

export function judgeAll(passage: Passage, fields: readonly Field[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const field of fields) {
    const candidate = judge(passage, field);
    if (candidate !== undefined) candidates.push(candidate);
  }
  return candidates;
}

export function judge(passage: Passage, field: Field): Candidate | undefined {
  const kind = kindInContext(passage, field);
  if (!isSecretKind(kind)) return undefined;
  const { start, end, value } = field;
  const tie = field.tie === "firm" && passage.place.holdsCredentials ? "stored" : field.tie;
  const isHash = tie === "stored" && value.length >= 20 && PASSWORD_HASH.test(value);
  const strength = isHash ? Strength.chosen : strengthOf(value, passage.place);
  if (strength === Strength.none || (strength < Strength.token && isLabel(field, tie))) return undefined;

  const isEnough = strength >= LEAST_FOR_NAME[kind] && strength >= LEAST_FOR_TIE[tie];
  if (!isEnough && !isWorthMasking(kind, tie, strength, value)) return undefined;
  const rating = isEnough && !isExplainedAway(passage, field, strength) ? weigh(passage, field, strength) : "info";
  const generic = kind === "password" || kind === "maybePassword" ? GENERIC_PATTERNS.password : GENERIC_PATTERNS.secret;
  return { start, end, pattern: isHash ? GENERIC_PATTERNS.hash : (field.pattern ?? generic), rating, basis: "context" };
}

/** Whatever is plainly given as a password, and a long sample under another name, may be real after all. */
function isWorthMasking(kind: SecretKind, tie: Tie, strength: Strength, value: string): boolean {
  if (tie === "loose" || tie === "likely") return false;
  return kind === "password" || (strength <= Strength.textbook && value.length >= 16 && /\d/.test(value));
}

/** The name of a field or a message, as in PASSWORD = "user_password", or the name itself once more. */
function isLabel({ name, value, pattern }: Field, tie: Tie): boolean {
  if (tie === "stored") return /^[A-Z_]*PASS[A-Z_]*$/.test(value);
  if (pattern !== undefined) return false;
  if (/^[A-Za-z_.-]*(?:pass(?:word|wd|phrase)|pwd)[A-Za-z_.:-]*\d?$/i.test(value)) return true;
  // In a desktop program, & marks a label's shortcut key.
  if (/^&?[A-Z][^\d]{3,24}$/.test(value) && kindOfName(value.replace("&", "")) === "password") return true;
  const words = wordsOf(name);
  return words.length > 1 && wordsOf(value).join("").includes(words.slice(-2).join(""));
}
