// Whether what looks like an assignment does give a name a written-out value, and is not code or prose.
import { before, lineBefore, matchesAt, type Passage } from "../passage.ts";
import { looksRandom } from "../values/randomness.ts";
import type { Assignment } from "./syntax.ts";

const TOKEN = /^(?=.*\d)[\w+/=~-]{16,}(?:\.[\w+/=~-]+)*$/;
/** Brackets, lists and negations, as in minified code. */
const CODE = /[(){}[\]|]|^[!*&]|[,;].*[:=]/;
/** A field of a connection string or a query, or a variable in a shell command. */
const FIELD = /(?:[;&?] ?[\w.]+|\b[A-Z_]+|\n\w+\.[\w.]+|--[\w-]+|(?:user|dbname|host)=\S+ \w+)(?:=|:-)$/;
const NAME_BEGINS_LINE = /^[\s#;-]*(?:(?:export|set|ENV|ARG|#define) +)?[\w.:/@"'-]+\s*[=:]?\s*$/;
const ENDS_TAG = /^(?:[^=:]*|.*")>(?:<!\[CDATA\[|\s*)$/s;
const CLOSES_TAG = /\s{0,40}<\/|\]\]/y;
const LINE_ENDS = /[;,.]?[ \t]{0,80}(?:[\r\n#]|\/\/|$)/y;
const VALUE_ENDS = /[;,.)}]{0,3}[ \t]{0,80}(?:[\r\n#;"'`\\&|<-]|\/\/|$|[\w-]{1,30}[:=])/y;

export function isLiteral({ text, place }: Passage, { quoted, link, value, start, end }: Assignment): boolean {
  if (quoted) return true;
  if (ENDS_TAG.test(link)) return matchesAt(CLOSES_TAG, text, end);
  // A segment of an ARN or the like, and a statement that copies a variable.
  if (link === ":" && /:[\w.-]+:$/.test(before(text, start, 80))) return false;
  if (link.includes(" ") && text[end] === ";" && !looksRandom(value)) return false;
  if (TOKEN.test(value)) return true;

  const isField = /=$|:-/.test(link) && FIELD.test(before(text, start, 80));
  // In source, a bare value can only stand inside a longer string or a comment.
  if (place.isSource) return isField && !CODE.test(value) && !/^[\w.]*[._]|^[A-Za-z]+$/.test(value);
  if (NAME_BEGINS_LINE.test(lineBefore(text, start)) && matchesAt(LINE_ENDS, text, end)) return true;
  return !CODE.test(value) && (isField || link.trim() === "" || matchesAt(VALUE_ENDS, text, end));
}

const SETTER = /(?:^|\.)(?:(?:set|with)\w+|password|secret)$/i;
const SETS_BY_NAME = /(?:define|set|put|add|env|config|property|header)\w*(?:\.\w+)?\(\s?["'][^(]*$/i;
/** A line of .netrc, or a directive that takes a name and a value. */
const DIRECTIVE = /(?:\blogin \S+\s+|^\s*(?:#define|ENV|setx?|setenv) +|\bconfig (?:set )?)\S+\s+@?["']?$/;

/** Whether a space, a comma or a bracket does set the name to the value here. */
export function isSetting({ text, place }: Passage, { name, link, quoted, start, end }: Assignment): boolean {
  const line = lineBefore(text, start);
  if (link.startsWith("(")) return quoted && SETTER.test(name);
  if (link.includes(",")) return quoted && SETS_BY_NAME.test(line);
  if (/[|-]/.test(link)) return false;
  if (name.startsWith("-") || DIRECTIVE.test(line)) return true;
  if (quoted) return name !== "pass" && !line.endsWith("`");
  const endsSentence = link.includes("is") || /^\s*[\w.-]+\s+$/.test(line);
  return !place.isSource && endsSentence && matchesAt(LINE_ENDS, text, end);
}
