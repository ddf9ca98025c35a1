// Whether what looks like an assignment does give a name a written-out value, and is not code or prose.
import { before, lineBefore, matchAt, matchesAt, type Passage } from "../passage.ts";
import { isNoise, looksRandom } from "../values/randomness.ts";
import type { Assignment } from "./assignments.ts";
import { type Field, fieldAt, NO_FIELDS, type Tie } from "./field.ts";
import { enclosingNames } from "./outline.ts";

const TOKEN = /^(?=.*\d)[\w+/=~-]{16,}(?:\.[\w+/=~-]+)*$/;
/** Brackets, lists and negations, as in minified code. */
const CODE = /[(){}[\]|]|^[!*&]|[,;].*[:=]/;
/** A field of a connection string or a query, or a variable in a shell command. */
const FIELD = /(?:[;&?] ?[\w.]+|\b[A-Z_]+|\n\w+\.[\w.]+|--[\w-]+|(?:user|dbname|host)=\S+ \w+)(?:=|:-)$|; ?\w+ = $/;
const NAME_BEGINS_LINE = /^[\s#;-]*(?:(?:export|set|ENV|ARG|#define) +)?[\w.:/@"'\x80-\xff-]+\s*[=:]?\s*$/;
const ENDS_TAG = /^(?:[^=:]*|.*")>\s*(?:<!\[CDATA\[)?$/s;
const CLOSES_TAG = /\s{0,40}<\/|\]\]/y;
const LINE_ENDS = /[;,.]?[ \t]{0,80}(?:[\r\n#]|\/\/|$)/y;
const VALUE_ENDS = /[;,.)}]{0,3}[ \t]{0,80}(?:[\r\n#;"'`\\&|<\xe3\xef-]|\/\/|$|[\w-]{1,30}[:=])/y;

const SEVERAL_TOKENS = /^[\w+/=-]{20,}(?:,? [\w+/=-]{20,})+$/;
const TEXT_OF_INPUT = /(?:input|field|box|entry)?\.(?:value|text)$/i;

/** The fields that an assignment amounts to: most often one or none. */
export function fieldsOf(passage: Passage, assignment: Assignment): readonly Field[] {
  const plain = plainFields(passage, assignment);
  const whole = assignment.quoted ? undefined : wholeValue(passage, assignment);
  if (whole === undefined) return plain;
  return whole.start === assignment.start ? [whole, ...plain] : [whole];
}

function plainFields(passage: Passage, assignment: Assignment): readonly Field[] {
  const { name, link, value, start, quoted } = assignment;
  // Each cookie of a header is judged by its own name.
  if (value.includes("=") && /cookies?$/i.test(name) && /^[\w.-]+=[^=]/.test(value)) return NO_FIELDS;
  const tie = quoted || isLiteral(passage, assignment) ? tieOf(passage, assignment) : tieInString(passage, assignment);
  if (tie === undefined) return NO_FIELDS;
  if (quoted && SEVERAL_TOKENS.test(value)) {
    return Array.from(value.matchAll(/[^, ]+/g), ({ index, 0: token }) => fieldAt(start + index, token, name, "loose"));
  }
  const field = fieldAt(start, value, COMPARES.test(link) ? name.replace(TEXT_OF_INPUT, "") : name, tie);
  // In XML a bare value runs into the entity that follows it. The span stays, since fingerprints rest on it.
  return [value.includes("&") ? { ...field, value: value.replace(/&(?:quot|amp)$/, "") } : field];
}

function isLiteral({ text, place }: Passage, { link, value, start, end }: Assignment): boolean {
  if (ENDS_TAG.test(link)) return matchesAt(CLOSES_TAG, text, end);
  // A segment of an ARN or the like, and a statement that copies a variable.
  if (link === ":" && /:[\w.-]+:$/.test(before(text, start, 80))) return false;
  if (/\S | \S/.test(link) && text[end] === ";" && /^[\w$.]+$/.test(value) && !looksRandom(value)) return false;
  if (TOKEN.test(value)) return true;

  const isField = /= ?$|:-/.test(link) && FIELD.test(before(text, start, 80));
  // In source, a bare value can only stand inside a longer string or a comment.
  if (place.isSource) return isField && !CODE.test(value) && !/^[\w.]*[._]|^[A-Za-z]+$/.test(value);
  if (NAME_BEGINS_LINE.test(lineBefore(text, start)) && matchesAt(LINE_ENDS, text, end)) return true;
  return !CODE.test(value) && (isField || link.trim() === "" || matchesAt(VALUE_ENDS, text, end));
}

/** A field of a connection string is surely set. After anything else in a string, as in "host:6380,password=…", it may be. */
function tieInString({ text }: Passage, { link, value, start }: Assignment): Tie | undefined {
  if (link !== "=") return undefined;
  const head = before(text, start, 160);
  if (/["'][\w ]+=[^"'\n]*;[\w ]+=$/.test(head)) return "firm";
  return !CODE.test(value) && !/^[\w$]+\./.test(value) && /["'][^"'()\n]*$/.test(head) ? "likely" : undefined;
}

/** ODBC puts a password with signs in braces. */
const BRACED = /(?<=; ?\w{1,20}=\{+)[^}\n]{4,160}(?=\}\}?[;"'\r\n])/y;
const ELEMENT_TEXT = /[^\s<]{8,160}(?=<\/)/y;
const REST_OF_LINE = /\S{8,160}(?=[ \t]*(?:[\r\n]|$))/y;
const APP_PASSWORD = /(?:[a-z]{3,9} ){3,7}[a-z]{3,9}(?=[ \t]*(?:[\r\n<#]|$))/y;

/** An unquoted value that goes on past a space or a sign at which others end. */
function wholeValue({ text, place }: Passage, { name, link, loose, value, start, end }: Assignment): Field | undefined {
  const braced = value.startsWith("{") ? matchAt(BRACED, text, start + (value.startsWith("{{") ? 2 : 1)) : null;
  if (braced !== null) return fieldAt(braced.index, braced[0], name, "likely");
  if (place.isSource) return undefined;
  const words = text[end] === " " ? matchAt(APP_PASSWORD, text, start)?.[0] : undefined;
  if (words !== undefined) return fieldAt(start, words, name, loose ? "loose" : "firm");

  const isElement = link.endsWith(">");
  const rest = matchAt(isElement ? ELEMENT_TEXT : REST_OF_LINE, text, start)?.[0];
  if (rest === undefined || rest === value) return undefined;
  // XML spells out the signs of a password.
  if (isElement) return { ...fieldAt(start, rest, name, "likely"), value: rest.replace(/&\w+;/g, "!") };
  const isSetting = !matchesAt(LINE_ENDS, text, end) && !/\\n|["']\W*$/.test(rest) && isNoise(rest);
  return isSetting && NAME_BEGINS_LINE.test(lineBefore(text, start)) ? fieldAt(start, rest, name, "likely") : undefined;
}

const COMPARES = /(?:[=!~]=|<>|eq|ne) *$|\.equals/i;
const SETTER = /(?:^|\.)(?:(?:set|with)\w+|password|secret)$/i;
/** Its argument says which secret is meant. */
const GETTER = /(?:^|\.)(?:get|fetch|find|read|load|lookup|delete)\w+$/i;
const SETS_BY_NAME = /(?:define|set|put|add|env|config|property|header)\w*(?:\.\w+)?\(\s?["'][^(]*$/i;
/** A line of .netrc, or a directive that takes a name and a value. */
const DIRECTIVE = /(?:\blogin \S+\s+|^\s*(?:#define|ENV|setx?|setenv) +|\bconfig (?:set )?)\S+\s+@?["']?$/;

function tieOf(passage: Passage, assignment: Assignment): Tie | undefined {
  const { name, link, loose, quoted, start } = assignment;
  // Without quotes around it, the name is more often a variable that is passed along.
  if (link.startsWith(",") && !/pass|pwd|secret|credentials|api_?key|_token/i.test(name)) return undefined;
  if (link === "(" && GETTER.test(name)) return undefined;
  if (loose && !isSetting(passage, assignment)) return quoted || endsLine(passage, assignment) ? "likely" : "loose";
  if (!quoted || !/^(?:\w+\.)?pass(?:word|wd)?$/i.test(name)) return "firm";
  const isLogin =
    COMPARES.test(link) || (/cred/i.test(before(passage.text, start, 200)) && isInCredentials(passage, start));
  return isLogin ? "login" : "firm";
}

function isInCredentials({ text }: Passage, start: number): boolean {
  return /^(?:password)?credentials$/i.test(enclosingNames(text, start)[0] ?? "");
}

/** Whether a space, a comma or a bracket does set the name to the value here. */
function isSetting(passage: Passage, assignment: Assignment): boolean {
  const { name, link, quoted, start } = assignment;
  const line = lineBefore(passage.text, start);
  if (link.startsWith("(")) return quoted && SETTER.test(name);
  if (link.includes(",")) return quoted && !link.startsWith(",") && SETS_BY_NAME.test(line);
  if (/[|"'-]/.test(link)) return false;
  if (name.startsWith("-") || DIRECTIVE.test(line)) return true;
  if (passage.place.holdsCredentials) return !line.includes("#");
  if (quoted) return name !== "pass" && !line.endsWith("`");
  return (link.includes("is") || /^\s*[\w.-]+\s+$/.test(line)) && endsLine(passage, assignment);
}

function endsLine({ text, place }: Passage, { end }: Assignment): boolean {
  return !place.isSource && matchesAt(LINE_ENDS, text, end);
}
