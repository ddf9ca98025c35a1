// Pieces of files: which lines make a small whole unit, which of them fit a budget, and how the model sees them.
import { groupBy } from "../../support/group-by.ts";
import { printable, printableLine } from "../../support/text.ts";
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
const LINE_WIDTH = 300;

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

/** Gathers excerpts up to a size. A line is paid for once, and not at all when the diff shows it. */
export class Selection {
  readonly #inDiff: ReadonlyMap<SourceFile, ReadonlySet<number>>;
  readonly #taken = new Map<SourceFile, Map<number, string>>();
  readonly #headingOf: (file: SourceFile) => string;
  #bytes = 0;

  constructor(inDiff: ReadonlyMap<SourceFile, ReadonlySet<number>>, nameOf: (file: SourceFile) => string) {
    this.#inDiff = inDiff;
    this.#headingOf = (file) => printableLine(`File: ${nameOf(file)}`);
  }

  get paths(): string[] {
    return [...new Set([...this.#taken.keys()].map(({ path }) => path))];
  }

  /** Takes the excerpt if the whole selection then stays within `limit` bytes. */
  add({ file, lines, reason }: Excerpt, limit: number): void {
    const taken = this.#taken.get(file) ?? new Map<number, string>();
    const fresh = lines.filter((line) => !taken.has(line) && !this.#inDiff.get(file)?.has(line));
    if (fresh.every((line) => !/\w/.test(file.lines[line - 1] ?? ""))) return;
    // Each run of lines may get a note above it.
    const notes = runsOf(fresh).length * Buffer.byteLength(`${note(reason)}\n${IN_DIFF}\n`);
    const heading = taken.size === 0 ? Buffer.byteLength(`${this.#headingOf(file)}\n\n`) : 0;
    const bytes = fresh.reduce((sum, line) => sum + Buffer.byteLength(numbered(file, line)) + 1, notes + heading);
    if (this.#bytes + bytes > limit) return;
    for (const line of fresh) taken.set(line, reason);
    this.#taken.set(file, taken);
    this.#bytes += bytes;
  }

  /** Unlike the diff, a line has no sign and no bar, so that neither can be taken for the other. */
  render(): string {
    const sections = [...this.#taken].map(([file, taken]) => {
      const runs = runsOf(inOrder([...taken.keys()])).flatMap((run) => {
        const byReason = [...groupBy(run, (line) => taken.get(line))].sort((a, b) => b[1].length - a[1].length);
        const goesOn = this.#inDiff.get(file)?.has((run.at(-1) ?? 0) + 1);
        return [note(byReason[0]?.[0] ?? ""), ...run.map((line) => numbered(file, line)), ...(goesOn ? [IN_DIFF] : [])];
      });
      return [this.#headingOf(file), ...runs].join("\n");
    });
    return sections.join("\n\n");
  }
}

const IN_DIFF = "[continues in the diff]";

function note(reason: string): string {
  return printableLine(`[${reason}]`);
}

function numbered({ lines }: SourceFile, line: number): string {
  return `${line}: ${printable(shortened(lines[line - 1] ?? "", LINE_WIDTH))}`;
}

export function shortened(code: string, width: number): string {
  if (code.length <= width) return code;
  // Half of a surrogate pair is not valid in a request.
  return `${code.slice(0, width).replace(/[\ud800-\udbff]$/, "")} [cut]`;
}

function runsOf(lines: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.at(-1) === line - 1) last.push(line);
    else runs.push([line]);
  }
  return runs;
}
