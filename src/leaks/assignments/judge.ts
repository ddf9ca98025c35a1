// Decides what a value with no vendor's shape amounts to, given its name and its place.
import type { Hit, Verdict } from "../hit.ts";
import { lineBefore, matchAt, type Passage } from "../passage.ts";
import { type Strength, strengthOf } from "../values/strength.ts";
import { kindOfName, type NameKind } from "./names.ts";
import type { Assignment } from "./syntax.ts";

export const GENERIC_PASSWORD = "Generic password";
export const GENERIC_SECRET = "Generic secret";

export function judgeAssignment(passage: Passage, assignment: Assignment): Hit | undefined {
  const { name, value, start, end } = assignment;
  if (value.length < 4 || !isLiteral(passage, assignment)) return undefined;
  const kind = kindOfName(name);
  if (kind === "attribute" || kind === "other") return undefined;
  const verdict = verdictOn(passage, assignment, kind, strengthOf(value, passage.place));
  const pattern = kind === "password" ? GENERIC_PASSWORD : GENERIC_SECRET;
  return verdict && { start, end, pattern, verdict, basis: "context" };
}

/** The verdict on a value that is known to be given as a password. */
export function passwordVerdict(passage: Passage, start: number, strength: Strength): Verdict | undefined {
  if (strength === "none") return undefined;
  const { purpose } = passage.place;
  if (strength === "random" && purpose === "live") return "medium";
  return strength === "chosen" && purpose === "live" && !isInComment(passage, start) ? "low" : "info";
}

function verdictOn(passage: Passage, assignment: Assignment, kind: NameKind, strength: Strength): Verdict | undefined {
  const { value, start, loose } = assignment;
  const isToken = strength === "random" && value.length >= 16;
  if (loose && !isToken && !isSetting(passage, assignment)) return undefined;
  if (kind === "password") return isLabel(value, strength) ? undefined : passwordVerdict(passage, start, strength);
  if (strength === "sample") return value.length >= 16 && /\d/.test(value) ? "info" : undefined;
  if (kind === "secret")
    return suitsSecret(assignment, strength) ? passwordVerdict(passage, start, strength) : undefined;
  if (!isToken) return undefined;
  return isPlainKey(assignment) ? "info" : passwordVerdict(passage, start, strength);
}

/** People make up a secret as they do a password, but a token comes from a machine. */
function suitsSecret({ name, value }: Assignment, strength: Strength): boolean {
  if (strength === "random" && value.length >= 12) return true;
  return strength !== "word" && value.length >= 8 && /secret|key|cred/i.test(name);
}

/** Whether the value is written out, and is not code that yields one. */
function isLiteral({ text, place }: Passage, { quoted, link, value, end }: Assignment): boolean {
  if (quoted) return true;
  if (text[end] === "(") return false;
  if (link.endsWith(">") && !link.endsWith("=>")) return text.startsWith("</", end) || text.startsWith("]]", end);
  if (!place.isSource) return value.length >= 16 || link === "=" || link.trim() === "" || endsLine(text, end);
  // In source, a bare value stands inside a longer string or a comment: a connection string, a query, a command.
  return (
    /^[^._]*\d/.test(value) &&
    (value.length >= 20 ||
      (link === "=" &&
        /[;&?]\s?\w+=$|[A-Z]=$/.test(text.slice(Math.max(0, end - value.length - 20), end - value.length))))
  );
}

function endsLine(text: string, index: number): boolean {
  return matchAt(/[;,.)}]{0,3}[ \t]{0,80}(?:[\r\n#;"'`\\]|\/\/|$|[\w-]{1,30}[:=])/y, text, index) !== null;
}

/** Whether a space, a comma or a bracket does set the name to the value here. */
function isSetting({ text }: Passage, { name, link, quoted, start, end }: Assignment): boolean {
  const line = lineBefore(text, start);
  if (link.startsWith("(")) return quoted && /(?:^|\.)(?:(?:set|with)\w+|password|secret)$/i.test(name);
  if (link.includes(","))
    return (
      quoted && /(?:define|set|put|add|env|ENV|environ|[pP]roperty|header)\w*(?:\.\w+)?\(\s?["'][^(]*$/i.test(line)
    );
  if (name.startsWith("-") || /\b(?:login|user|#define|ENV|set|setx|setenv|export) \S+\s+(?:\S+\s+)?["']?$/.test(line))
    return true;
  return quoted ? !link.includes("is") : /^\s*[\w.-]+\s+$/.test(line) && endsLine(text, end);
}

/** The name of a field or a message, as in PASSWORD = "user_password". */
function isLabel(value: string, strength: Strength): boolean {
  return strength !== "random" && /^[A-Za-z_.-]*(?:pass(?:word|wd|phrase)|pwd)[A-Za-z_.:-]*\d?$/i.test(value);
}

/** Under a name as vague as "key", a hash or a UUID is most often what it seems. */
function isPlainKey({ name, value }: Assignment): boolean {
  return /^\W*keys?$/i.test(name) && /^[\dA-Fa-f-]+$/.test(value);
}

/** Comments in source give examples of use. */
function isInComment({ text, place }: Passage, index: number): boolean {
  return place.isSource && /^\s*(?:\/\/|\/?\*|#(?!define)|>>>|\.\.\.)/.test(lineBefore(text, index));
}
