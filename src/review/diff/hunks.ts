// Makes hunks: from the two versions of a file, or from a unified diff that someone else computed.
import type { DiffStyle } from "../../git/diff-arguments.ts";
import { matchLines } from "../../support/match-lines.ts";
import { type DiffLine, type Hunk, splitLines } from "./patch.ts";

/** More context than git's three lines, so that the model sees the check above a change before it asks for one. */
export const CONTEXT_LINES = 10;

const WITHOUT_SPACE = {
  all: (line: string) => line.replace(/\s+/g, ""),
  change: (line: string) => line.trimEnd().replace(/\s+/g, " "),
  trailing: (line: string) => line.trimEnd(),
};

export function hunksBetween(before: readonly string[], after: readonly string[], style: DiffStyle = {}): Hunk[] {
  const { context = CONTEXT_LINES } = style;
  const comparable = style.ignoreSpace && WITHOUT_SPACE[style.ignoreSpace];
  const origins = comparable ? matchLines(before.map(comparable), after.map(comparable)) : matchLines(before, after);
  const lines = interleave(before, after, origins);
  const counts = (line: DiffLine): boolean =>
    line.kind !== "context" && !(style.ignoreBlankLines && line.text.trim() === "");

  const spans: { from: number; to: number }[] = [];
  lines.forEach((line, index) => {
    if (!counts(line)) return;
    const last = spans.at(-1);
    if (last && index - context <= last.to) last.to = index + context + 1;
    else spans.push({ from: Math.max(0, index - context), to: index + context + 1 });
  });
  return spans.map(({ from, to }) => lines.slice(from, to));
}

/** Both versions as one list, with removed lines ahead of those that replace them. */
function interleave(before: readonly string[], after: readonly string[], origins: Int32Array): DiffLine[] {
  const lines: DiffLine[] = [];
  let [oldIndex, newIndex] = [0, 0];
  const emit = (kind: DiffLine["kind"], text = ""): void => {
    lines.push({ kind, text, oldLine: oldIndex + 1, newLine: newIndex + 1 });
  };
  for (let shared = 0; shared <= after.length; shared++) {
    const origin = origins[shared] ?? before.length;
    if (origin === -1) continue;
    for (; oldIndex < origin; oldIndex++) emit("removed", before[oldIndex]);
    for (; newIndex < shared; newIndex++) emit("added", after[newIndex]);
    if (shared < after.length) emit("context", after[shared]);
    oldIndex++;
    newIndex++;
  }
  return lines;
}

const HUNK_HEADER = /^@@ -(\d{1,7})(?:,(\d+))? \+(\d{1,7})(?:,(\d+))? @@/;
const KINDS: Readonly<Record<string, DiffLine["kind"]>> = { "+": "added", "-": "removed", " ": "context" };

/** The hunks of one file's unified diff, or undefined if they do not hold the lines that their headers promise. */
export function parseHunks(diff: string): Hunk[] | undefined {
  // A line of content starts with its sign, so only a header can start with "@@".
  const sections = diff.split(/(?<=\n)(?=@@)/).filter((section) => section.startsWith("@@"));
  const hunks = sections.map((section) => parseHunk(splitLines(section)));
  return hunks.every((hunk) => hunk !== undefined) ? hunks : undefined;
}

function parseHunk([header = "", ...body]: readonly string[]): Hunk | undefined {
  const [matched, oldStart, oldCount = "1", newStart, newCount = "1"] = HUNK_HEADER.exec(header) ?? [];
  if (!matched) return undefined;
  // An empty side names the line before it.
  let oldLine = Number(oldStart) + Number(oldCount === "0");
  let newLine = Number(newStart) + Number(newCount === "0");
  const [oldEnd, newEnd] = [oldLine + Number(oldCount), newLine + Number(newCount)];

  const lines: DiffLine[] = [];
  for (const raw of body) {
    if (raw.startsWith("\\") || (raw === "" && oldLine === oldEnd)) continue;
    const kind = KINDS[raw[0] ?? " "];
    if (!kind) return undefined;
    lines.push({ kind, text: raw.slice(1), oldLine, newLine });
    if (kind !== "added") oldLine++;
    if (kind !== "removed") newLine++;
  }
  return oldLine === oldEnd && newLine === newEnd ? lines : undefined;
}
