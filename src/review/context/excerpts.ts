// Which lines of a file make a small whole unit around a declaration or a use.
import { continuedTo } from "../../syntax/indentation.ts";
import type { Declaration } from "../../syntax/outline.ts";
import { isImport } from "../../syntax/words.ts";
import { declarationsAround, functionAround, lineNumbers, type SourceFile } from "./source-file.ts";

export interface Excerpt {
  readonly file: SourceFile;
  /** Line numbers, in order. */
  readonly lines: readonly number[];
  /** Why it is shown, such as "calls parse". */
  readonly reason: string;
}

/** In lines. A longer unit is cut down to its head, or to the part around the line of interest. */
const LONGEST = { function: 150, type: 40, value: 30, caller: 50, comment: 15, signature: 6, imports: 80 };
const AROUND_USE = 10;
const AROUND_TOP_LEVEL = 4;

/** A declaration with the comment above it. */
export function declarationLines(file: SourceFile, { line, lastLine, kind }: Declaration): number[] {
  // Of a long class, only what stands above its first method.
  const method = file.declarations.find((inner) => inner.kind === "function" && inner.line > line);
  const isCut = kind === "type" && lastLine - line > LONGEST.type && method && method.line <= lastLine;
  const end = Math.min(isCut ? commentStart(file, method.line) - 1 : lastLine, line + LONGEST[kind]);
  return inOrder([...headingsAbove(file, line), ...lineNumbers(commentStart(file, line), end)]);
}

/**
 * The function around a line. Of one that is longer than `longest`: its signature, `reach` lines either side, and the
 * conditions and loops that lead there. Outside a function, the declaration around the line, or a few lines.
 */
export function linesAround(file: SourceFile, line: number, longest = LONGEST.caller, reach = AROUND_USE): number[] {
  const around = functionAround(file, line) ?? declarationsAround(file, line).find(({ kind }) => kind === "value");
  const headings = headingsAbove(file, line);
  const within = (first: number, last: number, distance: number): number[] =>
    lineNumbers(Math.max(first, line - distance), Math.min(last, line + distance));
  if (!around) return inOrder([...headings, ...within(1, file.lines.length, AROUND_TOP_LEVEL)]);
  if (around.lastLine - around.line < longest) {
    return inOrder([...headings, ...lineNumbers(commentStart(file, around.line), around.lastLine)]);
  }
  const head = file.code.slice(around.line - 1, around.line + LONGEST.signature);
  const closing = head.findIndex((code) => code.includes(")"));
  const signature = lineNumbers(around.line, around.line + Math.max(0, closing));
  const near = within(around.line, around.lastLine, reach);
  return inOrder([...headings, ...signature, ...blocksAround(file, around.line, line), ...near]);
}

/** All of a file's imports, or none: only the whole list shows that one is missing. */
export function importLines({ code }: SourceFile): number[] {
  const isAtMargin = (text: string): boolean => /^\S/.test(text);
  const starts = (text: string): boolean => isAtMargin(text) && isImport(text) && !text.startsWith("export");
  const [first, last] = [code.findIndex(starts), code.findLastIndex(starts)];
  const end = /[({]\s*$/.test(code[last] ?? "") ? code.findIndex((text, at) => at > last && isAtMargin(text)) : last;
  return first === -1 || end - first > LONGEST.imports ? [] : lineNumbers(first + 1, end + 1);
}

/** The first lines of the declarations that hold a line, and the `#if` lines that decide whether it is compiled. */
function headingsAbove(file: SourceFile, line: number): number[] {
  const open: number[][] = [];
  for (const directive of file.conditionals) {
    if (directive >= line) break;
    const keyword = /#\s*(if|el|endif)/.exec(file.code[directive - 1] ?? "")?.[1];
    if (keyword === "if") open.push([directive]);
    else if (keyword === "el") open.at(-1)?.push(directive);
    else open.pop();
  }
  const whole = open.flat().flatMap((first) => lineNumbers(first, continuedTo(file.code, first)));
  return [...whole, ...declarationsAround(file, line).map((owner) => owner.line)];
}

/** Going up from a line, each one that is indented less opens a block that holds it. */
function blocksAround({ code }: SourceFile, first: number, line: number): number[] {
  const indentOf = (number: number): number => code[number - 1]?.search(/\S/) ?? -1;
  const found: number[] = [];
  let depth = indentOf(line);
  for (let above = line - 1; above > first && depth > 0; above--) {
    const indent = indentOf(above);
    if (indent <= 0 || indent >= depth || !/\w/.test(code[above - 1] ?? "")) continue;
    found.push(above);
    depth = indent;
  }
  return found;
}

/** Comments and annotations stand directly above what they describe. */
function commentStart({ lines, code }: SourceFile, line: number): number {
  const isAbove = (index: number): boolean =>
    Boolean(lines[index]?.trim()) && /^\s*($|@\w[^=]*$|#\[|\[\w.*\]$)/.test(code[index] ?? "");
  let first = line;
  while (line - first < LONGEST.comment && isAbove(first - 2)) first -= 1;
  return first;
}

function inOrder(lines: readonly number[]): number[] {
  return [...new Set(lines)].sort((a, b) => a - b);
}
