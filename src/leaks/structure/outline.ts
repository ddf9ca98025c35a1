// The blocks that a place in a text lies in, told by brackets and indentation, which every language has one of.
import { before } from "../passage.ts";

/** How far a block's name may stand from a value in it. */
export const LONGEST_BLOCK = 1024;

const BRACKET = /([A-Za-z_][\w.-]{0,60})["']?[ :=>]{0,4}[([{]+|[([{]|[)\]}]/g;
const LAST_NAME = /(?<![\w.-])([A-Za-z_][\w.-]*)[^A-Za-z]*$/;
const SECTION = /^\[([\w. -]+)\]/;

/** The names of the blocks around `index`, the innermost first. */
export function enclosingNames(text: string, index: number): string[] {
  const [own = "", ...above] = before(text, index, LONGEST_BLOCK).split("\n").reverse();
  const names = openOnLine(own.slice(-256));
  let depth = indentation(own);
  for (const line of above) {
    const section = SECTION.exec(line)?.[1];
    if (section !== undefined) return [...names, section];
    if (indentation(line) >= depth || line.trim() === "") continue;
    // A line that begins an item of a YAML list is a sibling of the lines below it.
    const name = /^\s*- .*: \S/.test(line) ? undefined : LAST_NAME.exec(line.slice(-120))?.[1];
    if (name !== undefined) names.push(name);
    depth = indentation(line);
  }
  return names;
}

function openOnLine(line: string): string[] {
  const open: (string | undefined)[] = [];
  for (const [brackets, name] of line.matchAll(BRACKET)) {
    if (/^[)\]}]/.test(brackets)) open.pop();
    else open.push(name);
  }
  return open.filter((name) => name !== undefined).reverse();
}

/** The dash of a list's item counts, since YAML need not indent it. */
function indentation(line: string): number {
  return line.search(/[^ \t-]|$/);
}

/**
 * Where the block ends that goes on from `from`. An `expression` ends at a comma, and `arguments` at their bracket.
 * An expression and `lines` also end before a line that is indented no further than their first.
 */
export function endOfBlock(text: string, from: number, kind: "expression" | "arguments" | "lines"): number {
  const limit = Math.min(text.length, from + LONGEST_BLOCK);
  let depth = 0;
  for (let at = from; at < limit; at++) {
    const character = text[at] as string;
    if (character === "(" || character === "[" || character === "{") depth++;
    else if (character === ")" || character === "]" || character === "}") depth--;
    else if (character === '"' || character === "'") at = endOfString(text, at, limit);
    if (depth < 0 || (depth === 0 && character === "," && kind === "expression")) return at;
    if (depth === 0 && character === "\n" && kind !== "arguments" && !continuesBlock(text, from, at + 1)) return at;
  }
  return limit;
}

/** A quote that does not close on its line is an apostrophe. */
function endOfString(text: string, quote: number, limit: number): number {
  for (let at = quote + 1; at < limit && text[at] !== "\n"; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === text[quote]) return at;
  }
  return quote;
}

function continuesBlock(text: string, from: number, lineStart: number): boolean {
  const head = before(text, from, 160);
  const next = text.slice(lineStart, lineStart + 80);
  return indentation(next) > indentation(head.slice(head.lastIndexOf("\n") + 1)) || /^\s*\{/.test(next);
}
