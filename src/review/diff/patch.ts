// A change as the review sees it: numbered lines in hunks, whatever they were read from.
import type { DiffChange } from "../../git/user-diff.ts";

export interface DiffLine {
  readonly kind: "added" | "removed" | "context";
  readonly text: string;
  /** In the new file. A removed line has the number of the line that now stands in its place. */
  readonly newLine: number;
  /** In the old file. An added line has the number of the old line that follows it. */
  readonly oldLine: number;
}

export type Hunk = readonly DiffLine[];

export interface PatchCommit {
  readonly id: string;
  readonly author: string;
  readonly date: string;
}

export interface FilePatch {
  readonly path: string;
  /** Set for a rename or a copy. */
  readonly oldPath?: string;
  readonly status: "added" | "modified" | "deleted";
  /** The blobs, and the path before masking. Findings are stored for the hooks only where this is known. */
  readonly change?: DiffChange;
  /** Set in a commit walk. */
  readonly commit?: PatchCommit;
  readonly hunks: readonly Hunk[];
  /** The whole file on each side, by line. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** Only the lines of the hunks are known; the others are empty. */
  readonly sparse?: boolean;
}

/** Lines as git counts them, without their endings. */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export function addedLines(patch: FilePatch): Set<number> {
  return new Set(patch.hunks.flatMap((hunk) => hunk.filter(({ kind }) => kind === "added").map((l) => l.newLine)));
}

/** The version that findings point into: the new file, or the old one when it was deleted. */
export function reviewedLines(patch: FilePatch): readonly string[] {
  return patch.status === "deleted" ? patch.before : patch.after;
}

/** Where a line of the diff is in `reviewedLines`. */
export function lineNumber(patch: FilePatch, line: DiffLine): number {
  return patch.status === "deleted" ? line.oldLine : Math.max(1, Math.min(line.newLine, patch.after.length));
}
