// The declarations of a file in a language that has no grammar here. Indentation gives each its extent, and its first
// line tells what it declares.
import type { Declaration } from "./outline.ts";
import { isImport, isKeyword } from "./words.ts";

type Heading = Pick<Declaration, "name" | "kind">;

/** Preprocessor lines and labels stand at the margin, wherever they are. */
const AT_MARGIN = /^\s*(#\s*(if|el|endif|define|undef|include|pragma|error|region|endregion)|\w+:\s*$)/;
/** At a block's own indentation, these lines still belong to it. */
const CONTINUES = /^\s*([{})\]]|(end|where|rescue|ensure|else|elsif)\b)/;

const MACRO = /^\s*#\s*define\s+(\w+)/;
const FUNCTION =
  /(?:^|\s)(?:defp?|defmacro|fn|fun|func|function\*?|sub|proc|macro_rules!)\s+(?:\([^()]*\)\s*|<[^()]*>\s*)?&?(?:[\w<>?]+[.:])*(\w+)/;
const TYPE =
  /^[\w\s()]*?\b(?:class|struct|enum|union|interface|trait|impl(?:<[^>]*>)?|module|defmodule|object|record|protocol|extension|namespace|message|type)\s+(?:class\s+|\w+\s+for\s+)?(\w+)\s*(?:$|[^\s\w*&]|(?:extends|implements|do|struct|interface|where|final)\b)/;
const ASSIGNED_FUNCTION = /(\w+)\s*(?::[^=]+)?[=:]\s*(?:async\s*)?(?:function\b|(?:\([^()]*\)|\w+)\s*(?::[^=]+)?=>)/;
/** As C, Java and C# declare one, and JavaScript a method: words, a name and a bracket. */
const SIGNATURE = /^\s*((?:[\w:<>,[\]?~]+[\s*&]+)*?)(?:[\w<>]+::)*[~#]?(\w+)\s*(?:<[\w\s,]*>)?\(/;
const STATEMENT = /^\s*(return|throw|await|yield|else|new|case|delete|go|defer|raise|assert|if|while|for|not|and|or)\b/;
const VARIABLE =
  /\b(?:const|let|var|val|static(?=\s+(?:mut\s+)?\w+:)|attr_\w+)\s+(?:val\s+|mut\s+)?[:$]?(\w+)\s*(?:$|[:=;,])/;
const FIELD =
  /^[\w\s<>,.[\]*&?$#@"]*?(?:\w+::[\w\s<>,:*&]*?)?\b(\w+)"?\??\s*(?:\[[^\]]*\]\s*)*(?:=(?!=)|:(?!:)|[;,{]|$)/;
/** The patterns above backtrack, so they see only the start of a line. */
const HEADING_WIDTH = 200;

/** `code` is from `codeOf`. */
export function outlineByIndentation(code: readonly string[]): Declaration[] {
  const lastLines = blockEnds(code);
  const found: Declaration[] = [];
  let functionEnd = 0;
  code.forEach((text, index) => {
    const [line, lastLine = line] = [index + 1, lastLines[index]];
    if (text.trim() === "" || CONTINUES.test(text)) return;
    const opensBody = /[{}]|=>/.test(text) || /^\s*\}/.test(code[lastLine - 1] ?? "");
    const heading = headingOf(text, opensBody, line <= functionEnd);
    if (!heading) return;
    found.push({ ...heading, line, lastLine: MACRO.test(text) ? continuedTo(code, line) : lastLine });
    if (heading.kind === "function") functionEnd = Math.max(functionEnd, lastLine);
  });
  return found;
}

/** The name that a line declares, going by that line alone. */
export function declaredOn(code: string): string | undefined {
  return headingOf(code, code.includes("{"), /^\s/.test(code) && !/^\s*(public|protected|private|pub)\b/.test(code))
    ?.name;
}

function headingOf(line: string, opensBody: boolean, isInFunction: boolean): Heading | undefined {
  const text = line.trim().replace(/\s+/g, " ").slice(0, HEADING_WIDTH);
  if (AT_MARGIN.test(text)) return named("value", MACRO.exec(text));
  if (STATEMENT.test(text) || isImport(text)) return undefined;
  const anywhere =
    named("function", FUNCTION.exec(text)) ??
    named("type", TYPE.exec(text)) ??
    named("function", /=>|function/.test(text) ? ASSIGNED_FUNCTION.exec(text) : null);
  return anywhere || isInFunction ? anywhere : memberOn(line, text, opensBody);
}

/** What is declared without a keyword. In a function's body, such a line is a statement. */
function memberOn(line: string, text: string, opensBody: boolean): Heading | undefined {
  const [, words, name] = (text.includes("(") && SIGNATURE.exec(text)) || [];
  if (name) return !isKeyword(name) && (opensBody || words) ? { kind: "function", name } : undefined;
  // At the margin, words alone are the return type of the function below, and `struct name;` only announces one.
  if (/^[\w *]+$|^(struct|class) \w+;/.test(line.trimEnd()) && !/^\s/.test(line)) return undefined;
  const value = named("value", VARIABLE.exec(text) ?? FIELD.exec(text));
  return value && !isKeyword(value.name) ? value : undefined;
}

function named(kind: Heading["kind"], match: RegExpExecArray | null): Heading | undefined {
  return match?.[1] ? { kind, name: match[1] } : undefined;
}

/** For each line, the number of the last line of the block that it opens. */
function blockEnds(code: readonly string[]): (number | undefined)[] {
  const ends: (number | undefined)[] = Array.from(code, () => undefined);
  const open: { index: number; indent: number }[] = [];
  let last = 0;
  const closeFrom = (indent: number): void => {
    for (let top = open.at(-1); top && top.indent >= indent; top = open.at(-1)) {
      ends[top.index] = last;
      open.pop();
    }
  };
  code.forEach((text, index) => {
    if (text.trim() === "" || AT_MARGIN.test(text) || code[index - 1]?.endsWith("\\")) return;
    const indent = text.slice(0, text.search(/\S/)).replaceAll("\t", "    ").length;
    const continues = CONTINUES.test(text);
    closeFrom(continues ? indent + 1 : indent);
    if (!continues) open.push({ index, indent });
    last = index + 1;
  });
  closeFrom(0);
  return ends;
}

/** The last line of a directive that backslashes continue. */
export function continuedTo(code: readonly string[], line: number): number {
  let last = line;
  while (last < code.length && code[last - 1]?.endsWith("\\")) last += 1;
  return last;
}
