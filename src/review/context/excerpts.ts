// Which lines of a file make a small whole unit around a declaration or a use.
import type { Declaration } from "../../syntax/outline.ts";
import { lineNumbers } from "./names.ts";
import { declarationsAround, functionAround, type SourceFile } from "./source-file.ts";

export interface Excerpt {
  readonly file: SourceFile;
  /** Line numbers, in order. */
  readonly lines: readonly number[];
  /** Why it is shown, such as "calls parse". */
  readonly reason: string;
}

/** In lines. A longer unit is cut down to its head, or to the part around the line of interest. */
const LONGEST = { function: 150, type: 40, value: 30, caller: 50, comment: 15, signature: 6 };
const AROUND_USE = 10;
const AROUND_TOP_LEVEL = 4;

/** A declaration with the comment above it. */
export function declarationLines(file: SourceFile, declaration: Declaration): number[] {
  const { line, lastLine, kind } = declaration;
  const owners = declarationsAround(file, line).filter((owner) => owner.kind === "type");
  // Of a class, only what stands above its first method.
  const method = file.declarations.find((inner) => inner.kind === "function" && inner.line > line);
  const isCut = kind === "type" && lastLine - line > LONGEST.type && method && method.line <= lastLine;
  const end = Math.min(isCut ? commentStart(file, method.line) - 1 : lastLine, line + LONGEST[kind]);
  const own = lineNumbers(commentStart(file, line), end);
  return inOrder([...owners.map((owner) => owner.line), ...own]);
}

/** The function around a line. Of one that is longer than `longest`, its signature and `reach` lines either side. */
export function linesAround(file: SourceFile, line: number, longest = LONGEST.caller, reach = AROUND_USE): number[] {
  const around = functionAround(file, line);
  const owners = declarationsAround(file, line).map((owner) => owner.line);
  const within = (first: number, last: number, distance: number): number[] =>
    lineNumbers(Math.max(first, line - distance), Math.min(last, line + distance));
  if (!around) return inOrder([...owners, ...within(1, file.lines.length, AROUND_TOP_LEVEL)]);
  if (around.lastLine - around.line < longest) {
    return inOrder([...owners, ...lineNumbers(commentStart(file, around.line), around.lastLine)]);
  }
  const opening = file.code
    .slice(around.line - 1, around.line + LONGEST.signature)
    .findIndex((code) => code.includes(")"));
  const signature = lineNumbers(around.line, around.line + Math.max(0, opening));
  return inOrder([...owners, ...signature, ...within(around.line, around.lastLine, reach)]);
}

/** Comments and annotations stand directly above what they describe. */
function commentStart({ lines, code }: SourceFile, line: number): number {
  const isAbove = (index: number): boolean =>
    Boolean(lines[index]?.trim()) && /^\s*($|@|#\[|\[\w)/.test(code[index] ?? "");
  let first = line;
  while (line - first < LONGEST.comment && isAbove(first - 2)) first -= 1;
  return first;
}

function inOrder(lines: readonly number[]): number[] {
  return [...new Set(lines)].sort((a, b) => a - b);
}
