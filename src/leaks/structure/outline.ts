// The blocks that a place in a text lies in, told by brackets and indentation, which every language has one of.
import { before, lineBefore, matchAt, matchesAt } from "../passage.ts";

/** How far a block's name may stand from a value in it. */
export const LONGEST_BLOCK = 1024;

const BRACKET = /([A-Za-z_][\w.-]{0,60})["']?[ :=>]{0,4}[([{]+|<(\w[\w.-]{0,60})>(?=<\w)|[([{]|[)\]}]/g;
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
  for (const [brackets, name, element] of line.matchAll(BRACKET)) {
    if (/^[)\]}]/.test(brackets)) open.pop();
    else open.push(name ?? element);
  }
  return open.filter((name) => name !== undefined).reverse();
}

/** The dash of a list's item counts, since YAML need not indent it. */
function indentation(line: string): number {
  return line.search(/[^ \t-]|$/);
}

/**
 * - `expression`: up to its closing bracket, and the calls chained to that
 * - `arguments`: up to the bracket that closes the call
 * - `element`: up to the closing tag
 * - `lines`: those that are indented further than its first
 */
export type BlockKind = "expression" | "arguments" | "element" | "lines";

/** A value nested deeper than this is not the block's own. It also keeps nested blocks from each reading all the rest. */
const DEEPEST = 3;

/** Where the block ends that goes on from `from`. */
export function endOfBlock(text: string, from: number, kind: BlockKind): number {
  const rest = text.slice(from, from + LONGEST_BLOCK);
  if (kind === "lines") return from + endOfLines(rest, indentation(lineBefore(text, from)));
  const marks = kind === "element" ? TAG_MARK : BRACKET_MARK;
  let depth = 0;
  for (let mark = matchAt(marks, rest, 0); mark !== null; mark = marks.exec(rest)) {
    const [, opens, closes] = mark;
    depth += opens ? 1 : closes ? -1 : 0;
    const isClosed = kind === "expression" && closes && depth === 0 && !matchesAt(GOES_ON, rest, marks.lastIndex);
    if (depth < 0 || depth > DEEPEST || isClosed) return from + mark.index;
  }
  return from + rest.length;
}

/** The groups are what opens and what closes. Brackets in a string do neither. */
const BRACKET_MARK = /([([{])|([)\]}])|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const TAG_MARK = /(<\w)|(<\/|\/>)/g;
/** A chained call, or the rest of a type, as in []string{…}. */
const GOES_ON = /\s{0,40}\.\w{1,20}\(|\w{0,20} ?(?:= ?)?[[{]/y;

function endOfLines(text: string, depth: number): number {
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) {
    if (indentation(text.slice(end + 1, end + 80)) <= depth) return end;
  }
  return text.length;
}
