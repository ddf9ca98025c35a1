// The declarations of a file in a language that has no grammar here. Indentation gives each its extent, and its first
// line tells what it declares.
import type { Declaration } from "./outline.ts";
import { isImport, isKeyword } from "./words.ts";

type Heading = Pick<Declaration, "name" | "kind">;

/** Preprocessor lines, labels and Ruby's `private` are often indented less than the block that they are in. */
const AT_MARGIN =
  /^\s*(#\s*(if|el|endif|define|undef|include|pragma|error|region|endregion)|(\w+:|private|protected)\s*$)/;
/** At a block's own indentation, these lines still belong to it. */
const CONTINUES = /^\s*([{})\]]|(end|where|rescue|ensure|else|elsif)\b)/;

/** Nothing below this line belongs to its block, not even another brace, such as the one that ends a namespace. */
const ENDS_BLOCK = /^\s*(\};?|end)\s*$/;

const MACRO = /^\s*#\s*define\s+(\w+)/;
const FUNCTION = joined(
  /(?:^|\s)(?:defp?|defmacro|fn|fun(?! interface)|func|function\*?|sub|proc|macro_rules!)\s+/,
  // Go's receiver, or Kotlin's type parameters.
  /(?:\([^()]*\)\s*|<[^()]*>\s*)?&?/,
  // The owner, as in `self.build` or `List<T>.second`.
  /(?:\w+(?:<[^()]*>)?\??[.:])*/,
  /(\w+)/,
);
const TYPE = joined(
  // Modifiers, such as `pub(crate)`.
  /^(?:[\w\s]|\([\w\s]*\))*?\b/,
  /(?:class|struct|enum|union|interface|trait|impl(?:<[^>]*>)?|module|defmodule|record|protocol|extension|message|type|object(?! \w+ ?[(<;=.]))\s+/,
  // `enum class`, Rust's `impl Display for`, an export macro, or Ruby's `Shop::`.
  /(?:class\s+|[\w:]+(?:<.*>)?\s+for\s+|[A-Z]+_[A-Z_]+\s+(?=[A-Z])|(?:\w+::)+)?/,
  /(\w+)\s*/,
  // Any other word here makes it a variable of that type, as in `struct conn *next`.
  /(?:$|[^\s\w*&]|(?:extends|implements|do|struct|interface|where|final|(?:\w+ )?constructor)\b)/,
);
/** In C, `typedef struct {` is named by its last line. */
const TYPEDEF = { start: /^typedef (struct|enum|union)\b[^;]*$/, end: /^\s*\}\s*(\w+)/ };
/** The code behind a property, or in an initialiser, is a function without a name. */
const ACCESSOR = /^(?:(?:private|internal|protected) )?(?:get|set|willSet|didSet|init|deinit|static)\s*(?:$|[{;]|=>)/;
/** `class Cart;` only announces a type, and a namespace spans many files. */
const NO_DECLARATION = /^(?:friend )?(?:struct|class) \w+;|^(?:namespace|using|include|extend)(?![\w:(])/;
const ASSIGNED_FUNCTION = /(\w+)\s*(?::[^=]+)?[=:]\s*(?:async\s*)?(?:function\b|(?:\([^()]*\)|\w+)\s*(?::[^=]+)?=>)/;
/** As C, Java and C# declare one, and JavaScript a method: words, a name and a bracket. */
const SIGNATURE = joined(
  /^\s*((?:[\w:<>,[\]?~]+[\s*&]+)*?)/,
  // The owner, as in `Cart::total` or C#'s `IDisposable.Dispose`.
  /(?:[\w<>]+::|I[A-Z]\w*(?:<[^()]*>)?\.)*/,
  /[~#]?(\w+)\s*(?:<[\w\s,]*>)?\(/,
);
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
  let [functionEnd, importEnd] = [0, 0];
  code.forEach((text, index) => {
    const [line, lastLine = line] = [index + 1, lastLines[index]];
    if (text.trim() === "" || CONTINUES.test(text) || line <= importEnd || isIncludeGuard(code, line - 1)) return;
    if (isImport(text) && /[({]\s*$/.test(text)) importEnd = lastLine;
    for (const heading of headingsOf(text, code[lastLine - 1] ?? "", line <= functionEnd)) {
      found.push({ ...heading, line, lastLine: MACRO.test(text) ? continuedTo(code, line) : lastLine });
      if (heading.kind === "function") functionEnd = Math.max(functionEnd, lastLine);
    }
  });
  return found;
}

/** What a block declares, going by its first and last line. A `typedef` can give a type two names. */
function headingsOf(first: string, last: string, isInFunction: boolean): Heading[] {
  const alias = TYPEDEF.start.test(first) ? named("type", TYPEDEF.end.exec(last)) : undefined;
  const opensBody = /[{}]|=>/.test(first) || /^\s*\}|\}\s*$/.test(last);
  const heading = alias ? named("type", TYPE.exec(first)) : headingOf(first, opensBody, isInFunction);
  return [heading, alias?.name === heading?.name ? undefined : alias].filter((each) => each !== undefined);
}

/** Whether a line is the `#ifndef NAME` of `#ifndef NAME`, `#define NAME`, which wraps a whole header. */
export function isIncludeGuard(code: readonly string[], line: number): boolean {
  const name = /^#ifndef (\w+_H\w*)\s*$/.exec(code[line - 1] ?? "")?.[1];
  return name !== undefined && MACRO.exec(code[line] ?? "")?.[1] === name;
}

/** The name that a line declares, going by that line alone. */
export function declaredOn(code: string): string | undefined {
  return headingOf(code, code.includes("{"), /^\s/.test(code) && !/^\s*(public|protected|private|pub)\b/.test(code))
    ?.name;
}

function headingOf(line: string, opensBody: boolean, isInFunction: boolean): Heading | undefined {
  const text = line.trim().replace(/\s+/g, " ").replace('extern "C" ', "").slice(0, HEADING_WIDTH);
  if (AT_MARGIN.test(text)) return named("value", MACRO.exec(text));
  if (STATEMENT.test(text) || isImport(text) || NO_DECLARATION.test(text)) return undefined;
  if (!isInFunction && ACCESSOR.test(text)) return { kind: "function", name: "" };
  const anywhere =
    named("function", FUNCTION.exec(text)) ??
    named("type", TYPE.exec(text)) ??
    named("function", /=>|function/.test(text) ? ASSIGNED_FUNCTION.exec(text) : null);
  return anywhere || isInFunction ? anywhere : memberOn(line, text, opensBody);
}

/** What is declared without a keyword. In a function's body, such a line is a statement. */
function memberOn(line: string, text: string, opensBody: boolean): Heading | undefined {
  const [, words, name] = (text.includes("(") && SIGNATURE.exec(text)) || [];
  if (name && (opensBody || words)) return isKeyword(name) ? undefined : { kind: "function", name };
  // A variant of an enumeration, such as `Closed(Cause),`.
  if (name) return /^[A-Z][a-z].*\),$/.test(text) ? { kind: "value", name } : undefined;
  // At the margin, words alone are the return type of the function below.
  if (/^\w[\w *]*$/.test(line.trimEnd())) return undefined;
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
    if (ENDS_BLOCK.test(text)) closeFrom(indent);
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

function joined(...pieces: readonly RegExp[]): RegExp {
  return new RegExp(pieces.map(({ source }) => source).join(""));
}
