// Which changed lines a finding came from, and whether a later review was shown them again.
import type { Finding } from "../../findings/finding.ts";
import { digestLines, type LineRange } from "../../store/anchors.ts";
import { type DiffLine, type FilePatch, type Hunk, lineNumber } from "../diff/patch.ts";

type Lines = Pick<Finding, "line" | "line_end">;

export interface Cause {
  readonly digests: string[];
  /** Where the change lies in the new file, when it is not the finding's own lines. */
  readonly range?: LineRange;
}

/** The finding's own added lines. For a finding about other code, unchanged or removed, the nearest change. */
export function causeOf(patch: FilePatch, lines: Lines, isRemoved: boolean): Cause {
  const hunk = hunkAt(patch, lines);
  const own = isRemoved ? [] : addedWithin(hunk, lines);
  if (own.length > 0) return { digests: own.map(digestOf) };

  const distance = (line: DiffLine): number => Math.abs(lineNumber(patch, line) - lines.line);
  const [nearest] = hunk.filter(isChanged).sort((a, b) => distance(a) - distance(b));
  if (!nearest) return { digests: [] };
  const at = hunk.indexOf(nearest);
  const above = hunk.findLast((line, index) => index < at && line.kind === "context");
  const below = hunk.find((line, index) => index > at && line.kind === "context");
  const first = above ? above.newLine + 1 : (hunk[0]?.newLine ?? 1);
  return {
    digests: [digestOf(nearest)],
    range: { first, last: below?.newLine ?? (hunk.at(-1)?.newLine ?? first) + 1 },
  };
}

/** Whether the hunk that holds `lines` shows every changed line of a cause. */
export function showsCause(patch: FilePatch, lines: Lines, digests: readonly string[]): boolean {
  const shown = new Set(hunkAt(patch, lines).filter(isChanged).map(digestOf));
  return digests.length > 0 && digests.every((digest) => shown.has(digest));
}

export function showsAsAdded(patch: FilePatch, lines: Lines): boolean {
  const { line, line_end = line } = lines;
  const written = patch.after.slice(line - 1, line_end).filter((text) => text.trim() !== "");
  return written.length > 0 && addedWithin(hunkAt(patch, lines), lines).length === written.length;
}

/** False when an option such as `-w` kept some changed lines out of the hunks. */
export function showsWholeChange({ hunks, before, after }: FilePatch): boolean {
  const lines = hunks.flat();
  const removed = new Set(lines.filter(({ kind }) => kind === "removed").map(({ oldLine }) => oldLine - 1));
  const added = new Set(lines.filter(({ kind }) => kind === "added").map(({ newLine }) => newLine - 1));
  const keptBefore = before.filter((_, index) => !removed.has(index));
  const keptAfter = after.filter((_, index) => !added.has(index));
  return keptBefore.length === keptAfter.length && keptBefore.every((text, index) => text === keptAfter[index]);
}

function hunkAt(patch: FilePatch, { line, line_end = line }: Lines): Hunk {
  const reaches = (each: DiffLine): boolean => lineNumber(patch, each) >= line && lineNumber(patch, each) <= line_end;
  // Removed code has no place in a file that is gone, and a deletion is one hunk.
  return (patch.status === "deleted" ? patch.hunks[0] : patch.hunks.find((hunk) => hunk.some(reaches))) ?? [];
}

function addedWithin(hunk: Hunk, { line, line_end = line }: Lines): DiffLine[] {
  return hunk.filter(
    (each) => each.kind === "added" && isChanged(each) && each.newLine >= line && each.newLine <= line_end,
  );
}

/** Blank lines do not count, as they do not for an anchor. */
function isChanged({ kind, text }: DiffLine): boolean {
  return kind !== "context" && text.trim() !== "";
}

function digestOf({ kind, text }: DiffLine): string {
  return digestLines([kind, text.trimEnd()]);
}
