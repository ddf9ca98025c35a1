// One change to one file, whether an editing tool or a shell command makes it.
import { groupBy } from "../../support/group-by.ts";

/** In a path or a text, stands for a value that only running the command would tell. */
export const UNKNOWN = "\u2026";

export interface Versions {
  readonly before: string;
  readonly after: string;
}

export interface Write {
  /** Absolute. From a shell command it may hold a glob. */
  readonly file: string;
  /** Where the file lies now, when the write also moves it. */
  readonly movedFrom?: string;
  /** `edit` has a known result. After `overwrite` nothing is sure to be left. `remove` also takes a folder. */
  readonly kind: "edit" | "overwrite" | "remove";
  /** The text that the call itself brings. */
  readonly text: string;
  apply(current: string): Versions;
}

export interface Replacement {
  readonly from: string;
  readonly to: string;
  readonly everywhere?: boolean;
}

export function newContent(file: string, text: string): Write {
  return { file, kind: "edit", text, apply: (before) => ({ before, after: text }) };
}

export function overwritten(file: string, text = ""): Write {
  return { ...newContent(file, text), kind: "overwrite" };
}

export function removed(file: string): Write {
  return { ...newContent(file, ""), kind: "remove" };
}

export function appended(file: string, text: string): Write {
  return { file, kind: "edit", text, apply: (before) => ({ before, after: withLines(before, text) }) };
}

export function replacements(file: string, edits: readonly Replacement[]): Write {
  const text = edits.map(({ to }) => to).join("\n");
  return { file, kind: "edit", text, apply: (before) => edits.reduce(replace, { before, after: before }) };
}

function replace({ before, after }: Versions, { from, to, everywhere }: Replacement): Versions {
  if (from !== "" && after.includes(from)) {
    return { before, after: everywhere ? after.replaceAll(from, () => to) : after.replace(from, () => to) };
  }
  // The agents also accept a near match. Its place is unknown, so the two texts are compared at the end of the file.
  return { before: withLines(before, from), after: withLines(after, to) };
}

function withLines(text: string, lines: string): string {
  return text === "" || text.endsWith("\n") ? text + lines : `${text}\n${lines}`;
}

/** The items of `these` that are not in `those`, counting copies: [a, a] less [a] is [a]. */
export function notAmong(these: readonly string[], those: readonly string[]): string[] {
  const unmatched = groupBy(those, (item) => item);
  return these.filter((item) => unmatched.get(item)?.pop() === undefined);
}
