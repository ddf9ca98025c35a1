// Turns a YAML or JSON file into checked data. Errors name file, line and key, and never quote a value.
import { defaultLoadersSync } from "cosmiconfig";
import { closest } from "fastest-levenshtein";
import { type ParseError, parse as parseJsonLoosely, printParseErrorCode } from "jsonc-parser";
import { isMap, isScalar, isSeq, type Node, parseDocument } from "yaml";
import * as z from "zod";
import { errorMessage, UserError } from "../support/errors.ts";
import { isRecord } from "../support/records.ts";

export interface DataFile {
  /** What errors call it. */
  readonly name: string;
  readonly text: string;
}

type KeyPath = readonly PropertyKey[];

/** Undefined or null for a file that holds nothing. */
export function parseData(file: DataFile): unknown {
  if (file.text.trim() === "") return undefined;
  const isJson = /\.json$/i.test(file.name);
  try {
    return defaultLoadersSync[isJson ? ".json" : ".yml"](file.name, file.text);
  } catch (error) {
    // The loaders' own messages quote nearby lines, so neither they nor the error are passed on.
    const [line, fault] = pasteFault(file.text) ?? (isJson ? jsonFault(file.text) : yamlFault(error));
    throw new UserError(`${file.name}:${line}: this is not valid ${isJson ? "JSON" : "YAML"}: ${fault}.`, {
      hint: isJson
        ? "Fix the syntax there. JSON takes no comments and no trailing commas."
        : "Fix the syntax there. Indent with spaces, and quote a value that starts with * or holds a colon.",
    });
  }
}

/** What pasting from a web page or a chat brings along. A parser's own message would not name it. */
export function pasteFault(text: string): [line: number, fault: string] | undefined {
  const found = /^```|(?<=^ {0,40}|[:=])\u00a0|\u00a0(?==)/m.exec(text);
  if (!found) return undefined;
  const what = found[0] === "```" ? "a Markdown code fence" : "a no-break space where an ordinary one belongs";
  return [lineAt(text, found.index), `it has ${what}`];
}

function jsonFault(text: string): [line: number, fault: string] {
  const errors: ParseError[] = [];
  parseJsonLoosely(text, errors, { disallowComments: true });
  const [first] = errors;
  const fault = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&") : "unexpected text";
  return [lineAt(text, first?.offset ?? 0), fault.toLowerCase()];
}

function yamlFault(error: unknown): [line: number, fault: string] {
  const { mark, reason = errorMessage(error) } = error as { mark?: { line: number }; reason?: string };
  return [(mark?.line ?? 0) + 1, reason.replace(/\s*(["!:\n]).*/s, "")];
}

/** Checks `data`, which stands at `root` in the file, against `schema`. */
export function checkData<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
  file: DataFile,
  root: KeyPath = [],
): z.output<Schema> {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const { path, problem, hint } = explain(result.error, schema);
  throw new UserError(`${file.name}:${lineOf(file.text, [...root, ...path])}: ${problem}.`, { hint });
}

/** The first thing wrong; an unknown key goes first, since it is often why another is missing. */
export function explain(error: z.ZodError, schema: z.ZodType): { path: KeyPath; problem: string; hint: string } {
  const unknown = error.issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown === undefined) {
    const { path, message } = error.issues[0] as z.core.$ZodIssue;
    // In a file that is a list, the line already tells which entry it is.
    const key = z.core.toDotPath(path).replace(/^\[\d+\]\.?/, "");
    return {
      path,
      problem: `${key || (path.length > 0 ? "this entry" : "the file")} ${message}`,
      hint: "Correct it and try again.",
    };
  }
  const [key = ""] = unknown.keys;
  const path = [...unknown.path, key];
  if (key === "$import") {
    return { path, problem: "$import is refused, since it can run code", hint: "Copy the values into this file." };
  }
  // A missing space or colon makes a value part of the key.
  const shown = /^[A-Za-z_$. -]{1,32}(\d\w?)?$/.test(key) ? ` "${[...unknown.path, key].join(".")}"` : "";
  const nearest = [...unknown.path, closest(key.slice(0, 64).toLowerCase(), keysAt(schema, unknown.path))].join(".");
  return {
    path,
    problem: `unknown key${shown}`,
    hint: `The nearest valid key is "${nearest}". Use that, or leave the key out.`,
  };
}

function keysAt(schema: z.ZodType, path: KeyPath): string[] {
  let node: z.core.JSONSchema._JSONSchema | undefined = z.toJSONSchema(schema);
  for (const step of path) {
    if (!isRecord(node)) break;
    node = node.properties?.[String(step)] ?? [node.items].flat()[0] ?? node.additionalProperties;
  }
  return isRecord(node) ? Object.keys(node.properties ?? {}) : [];
}

/** The line of the key at `path`, or of the nearest parent that is written. YAML's parser reads JSON too. */
function lineOf(text: string, path: KeyPath): number {
  let node: unknown = parseDocument(text).contents;
  let offset = (node as Node | null)?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset;
  }
  return lineAt(text, offset);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
