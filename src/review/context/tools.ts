// The tools that a model may call to read the repository. They are the same for every provider.
import { createHash } from "node:crypto";
import path from "node:path";
import type { ToolDefinition, ToolResult } from "../../providers/provider.ts";
import { isRecord, parseJson } from "../../support/records.ts";
import { plural, printable, printableLine } from "../../support/text.ts";
import { splitLines } from "../diff/patch.ts";
import { shortened } from "./passages.ts";
import { LARGEST_FILE_MIB, type Unreadable, type View } from "./view.ts";

/** A call and a digest of its result. It is masked, and is stored with the reply that it led to. */
export interface Lookup {
  readonly name: string;
  readonly input: Arguments;
  readonly maxBytes: number;
  readonly digest: string;
}

/** Its `text` is masked, and within the limit on size. For a wrong call, it tells the model what was wrong. */
interface LookupResult extends ToolResult {
  /** The call in a few words, for a progress line. */
  readonly activity: string;
  /** The files whose code is in `text`. */
  readonly files: readonly string[];
  readonly lookup: Lookup;
}

type Arguments = Readonly<Record<string, string | number>>;

interface Tool extends ToolDefinition {
  readonly activity: (input: Arguments) => string;
  readonly run: (view: View, input: Arguments, page: Page) => Promise<void>;
}

export const RESULT_BYTES = 16_000;
const MOST_HITS = 80;
const LINE_WIDTH = 400;
const LONGEST_ARGUMENT = 1000;
const SEARCH_SECONDS = 30;

const FOLDER = "A file or folder, from the repository's root. By default, the whole repository.";

const TOOLS: readonly Tool[] = [
  {
    name: "read_file",
    description: "Reads a tracked file as it is after the change, with line numbers. A long file comes in pieces.",
    parameters: parameters(["path"], {
      path: { type: "string", description: "From the repository's root." },
      start_line: { type: "integer", description: "The first line to read, from 1." },
      end_line: { type: "integer", description: "The last line to read." },
    }),
    activity: (input) => `Reading ${input.path ?? "a file"}`,
    run: readFile,
  },
  {
    name: "search",
    description: "Lists the lines of tracked files that match a pattern, as they are after the change.",
    parameters: parameters(["pattern"], {
      pattern: { type: "string", description: "A regular expression (RE2) for one line. (?i) ignores letter case." },
      path: { type: "string", description: FOLDER },
    }),
    activity: (input) => `Searching for ${input.pattern ?? "a pattern"}`,
    run: search,
  },
  {
    name: "list_files",
    description: "Lists tracked files. Where there are too many, a folder stands for the files in it.",
    parameters: parameters([], { path: { type: "string", description: FOLDER } }),
    activity: (input) => `Listing ${input.path || "the files"}`,
    run: listFiles,
  },
];

export const TOOL_DEFINITIONS: readonly ToolDefinition[] = TOOLS.map(({ name, description, parameters }) => ({
  name,
  description,
  parameters,
}));

/** Answers a call. A mistake of the model's is a result that it can read, and never an exception. */
export async function runTool(
  view: View,
  call: { name: string; input: unknown },
  maxBytes = RESULT_BYTES,
): Promise<LookupResult> {
  const name = view.mask(call.name).slice(0, LONGEST_ARGUMENT);
  const input = maskedArguments(view, call.input);
  const tool = TOOLS.find((known) => known.name === name);
  const page = new Page(maxBytes);
  let mistake: string | undefined;
  try {
    if (!tool) throw new ToolError(`There is no tool "${name}". Use ${TOOLS.map(({ name }) => name).join(", ")}.`);
    await tool.run(view, input, page);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    mistake = error.message;
  }
  const text = printable(mistake ?? page.lines.join("\n"));
  return {
    text,
    isError: mistake !== undefined,
    activity: printableLine(tool?.activity(input) ?? `Calling ${name}`),
    files: mistake ? [] : [...page.files],
    lookup: { name, input, maxBytes, digest: createHash("sha256").update(text).digest("hex") },
  };
}

/** Whether every call would get the result that it got then. If not, the reply that followed is not replayed. */
export async function lookupsHold(view: View, lookups: readonly Lookup[]): Promise<boolean> {
  for (const recorded of lookups) {
    const { lookup } = await runTool(view, recorded, recorded.maxBytes);
    if (lookup.digest !== recorded.digest) return false;
  }
  return true;
}

class ToolError extends Error {}

/** The lines of a result, up to a size. */
class Page {
  readonly lines: string[] = [];
  readonly files = new Set<string>();
  #room: number;

  constructor(maxBytes: number) {
    this.#room = maxBytes;
  }

  fits(text: string): boolean {
    return Buffer.byteLength(text) < this.#room;
  }

  /** False when the page is full. The first line always fits, so that reading on makes progress. */
  add(line: string, file?: string): boolean {
    if (this.lines.length > 0 && !this.fits(line)) return false;
    this.lines.push(line);
    this.#room -= Buffer.byteLength(line) + 1;
    if (file) this.files.add(file);
    return true;
  }

  note(text: string): void {
    this.lines.push(`[${text}]`);
  }
}

async function readFile(view: View, input: Arguments, page: Page): Promise<void> {
  if (!input.path) throw new ToolError('read_file needs a "path".');
  const file = pathOf(input);
  const lines = await linesOf(view, file);
  if (lines.length === 0) return page.note("The file is empty.");
  const [first, last] = [lineOf(input, "start_line") ?? 1, lineOf(input, "end_line") ?? lines.length];
  if (first > lines.length) throw new ToolError(`${file} has only ${plural(lines.length, "line")}.`);
  if (last < first) throw new ToolError('"end_line" is before "start_line".');
  for (let line = first; line <= Math.min(last, lines.length); line++) {
    if (!page.add(`${line}: ${shortened(lines[line - 1] ?? "", LINE_WIDTH)}`, file)) {
      return page.note(`Cut here. The file has ${plural(lines.length, "line")}: go on with start_line ${line}.`);
    }
  }
}

async function linesOf(view: View, file: string): Promise<string[]> {
  for await (const [, text] of view.texts([file])) {
    if (typeof text !== "string") return splitLines(text.masked);
    if (text !== "absent") throw new ToolError(whyUnreadable(file, text));
  }
  throw new ToolError(
    view.paths(file).length > 0 ? `${file || "."} is a folder. Use list_files.` : whyUnreadable(file, "absent"),
  );
}

/** Every file is masked before it is matched. A first pass over the plain text would let hits spell out a secret. */
async function search(view: View, input: Arguments, page: Page): Promise<void> {
  const matches = await compile(String(input.pattern ?? ""));
  let deadline: number | undefined;
  let unread = 0;
  for await (const [file, text] of view.texts(filesUnder(view, input))) {
    deadline ??= Date.now() + SEARCH_SECONDS * 1000;
    if (Date.now() > deadline) throw new ToolError('The search took too long. Give a "path" or a simpler pattern.');
    if (text === "too-large") unread += 1;
    if (typeof text === "string") continue;
    for (const [line, code] of matches(text.masked)) {
      const name = printableLine(view.mask(file));
      if (page.lines.length >= MOST_HITS || !page.add(`${name}:${line}: ${shortened(code, LINE_WIDTH)}`, name)) {
        return page.note('There are more matches. Narrow the pattern, or give a "path".');
      }
    }
  }
  if (page.lines.length === 0) page.note("No line matches.");
  if (unread > 0) page.note(`Not searched: ${plural(unread, "file")} of more than ${LARGEST_FILE_MIB} MiB.`);
}

/** RE2 matches in linear time, whatever the pattern. */
async function compile(pattern: string): Promise<(text: string) => [line: number, code: string][]> {
  if (pattern === "") throw new ToolError('search needs a "pattern".');
  const { RE2JS, RE2JSException } = await import("re2js");
  try {
    const expression = RE2JS.compile(pattern, RE2JS.MULTILINE);
    return (text) => {
      const plain = text.replaceAll("\r\n", "\n");
      if (!expression.test(plain)) return [];
      return plain.split("\n").flatMap((code, index) => (expression.test(code) ? [[index + 1, code] as const] : []));
    };
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new ToolError(
      `The pattern is not valid (${error.message}). Escape ( [ . and the like; RE2 has no look-around or back-references.`,
    );
  }
}

async function listFiles(view: View, input: Arguments, page: Page): Promise<void> {
  const files = filesUnder(view, input);
  const depth = pathOf(input).split("/").filter(Boolean).length + 1;
  const topOf = (file: string): string => {
    const steps = file.split("/");
    return steps.length > depth ? `${steps.slice(0, depth).join("/")}/` : file;
  };
  const entries = page.fits(files.join("\n")) ? files : [...new Set(files.map(topOf))];
  const shown = entries.findIndex((entry) => !page.add(printableLine(view.mask(entry))));
  if (shown !== -1) page.note(`And ${entries.length - shown} more. Use search to find a file by its content.`);
  if (entries.length === 0) page.note("There are no files.");
}

function filesUnder(view: View, input: Arguments): string[] {
  const under = pathOf(input);
  const files = view.paths(under);
  if (files.length === 0 && under !== "") throw new ToolError(whyUnreadable(under, "absent"));
  return files;
}

/** The path as git spells it, and "" for the root. It is only ever a key of the view, and never reaches the disk. */
function pathOf(input: Arguments): string {
  const given = String(input.path ?? "").trim();
  const normal = path.posix.normalize(given.replaceAll("\\", "/")).replace(/\/$/, "");
  if (/^(\/|\.\.(\/|$)|[A-Za-z]:\/)/.test(normal)) {
    throw new ToolError(`${given} is outside the repository. Give a path from its root, such as src/app.js.`);
  }
  return normal === "." ? "" : normal;
}

function lineOf(input: Arguments, name: string): number | undefined {
  const line = Number(input[name] ?? 0);
  if (!Number.isInteger(line) || line < 0) throw new ToolError(`"${name}" must be a line number, from 1.`);
  return line || undefined;
}

/** An untracked or excluded file reads as absent, so that the answer does not tell that it exists. */
function whyUnreadable(file: string, reason: Unreadable): string {
  return {
    absent: `${file} is not among the files that can be read. list_files shows them.`,
    binary: `${file} is not text.`,
    "too-large": `${file} is larger than ${LARGEST_FILE_MIB} MiB, and cannot be read.`,
  }[reason];
}

/** The arguments are masked before they are used, since they come back in errors, progress and the store. */
function maskedArguments(view: View, input: unknown): Arguments {
  // Arguments that are not JSON count as none, so the model is told which one it must send.
  const parsed = typeof input === "string" ? parseJson(input) : input;
  const known = ["path", "pattern", "start_line", "end_line"].flatMap((name) => {
    const value = isRecord(parsed) ? parsed[name] : undefined;
    if (value === undefined || value === null) return [];
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return [[name, typeof value === "number" ? value : view.mask(text).slice(0, LONGEST_ARGUMENT)]];
  });
  return Object.fromEntries(known);
}

function parameters(required: readonly string[], properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required, additionalProperties: false };
}
