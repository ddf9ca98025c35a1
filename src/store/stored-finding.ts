// A finding as the store keeps it, and what has become of it in another version of its file. See adr/0004.
import type { Finding } from "../findings/finding.ts";
import {
  type Anchor,
  anchorAt,
  type Code,
  codeOf,
  type LineRange,
  locate,
  type Passage,
  passageOf,
  placesOf,
} from "./anchors.ts";

/** How a snippet marks a line that the change removed. */
const REMOVED_MARK = "- ";

export interface StoredFinding extends Finding {
  /** Absent in what version 0.1.0 stored. */
  readonly tracking?: Tracking;
}

export interface Tracking {
  /** The finding's lines. For removed code, the two lines between which it stood. */
  readonly anchor: Anchor;
  readonly removed?: Passage;
  /** The other code that the finding's proof rests on. */
  readonly related?: readonly RelatedAnchor[];
  /** Digests of the changed lines that led to the finding. A review has to be shown them again to clear it. */
  readonly cause?: readonly string[];
  /** It came from the author's own agent, not from a model that commitbrief asked. */
  readonly external?: true;
  /** A review has seen the code since its surroundings changed, so the finding is no longer shown as stale. */
  readonly superseded?: true;
}

export interface RelatedAnchor {
  readonly file: string;
  readonly anchor: Anchor;
  /** That version of the file was only in the work tree. */
  readonly unstaged?: true;
}

/** Where a finding is now. One that is gone has no position. */
export interface Position extends Pick<Finding, "line" | "line_end"> {
  readonly state: "applies" | "stale";
}

/** `code` is the reviewed version. An edit within `change`, the changed lines behind the finding, makes it stale. */
export function track(finding: Finding, code: Code, change?: LineRange): Tracking {
  const { line, line_end = line } = finding;
  const removed = removedLines(finding, code);
  if (!removed) return { anchor: anchorAt(code, { first: line, last: line_end }, change) };
  // Only an edit at the very place where the code stood can be what makes up for it.
  const gap = { first: line, last: line - 1 };
  return { anchor: anchorAt(code, gap, change, 0), removed: passageOf(removed, code) };
}

/** Follows the finding's own lines; the caller looks after `related`. A deleted file has no `code`. */
export function follow({ line }: Finding, { anchor, removed }: Tracking, code: Code | undefined): Position | undefined {
  if (!code) return removed && { state: "applies", line };
  const located = locate(anchor, code);
  const state = located?.isUntouched ? "applies" : "stale";
  if (!removed) {
    if (!located) return undefined;
    const first = Math.max(1, located.first);
    return { state, line: first, line_end: located.last > first ? located.last : undefined };
  }
  if (placesOf(removed, code).length > removed.copies) return undefined;
  const lastLine = (code.numbers.at(-1) ?? 0) - 1;
  return { state, line: Math.max(1, Math.min(located?.last ?? line, lastLine)), line_end: undefined };
}

export function isAboutRemovedCode(finding: Finding, code: Code): boolean {
  return removedLines(finding, code) !== undefined;
}

/** The code that a finding is about, if the change removed it. A line that is still there may start with the mark too. */
function removedLines({ snippet = "", line }: Finding, code: Code): readonly string[] | undefined {
  const quoted = snippet.split("\n");
  const isStillThere = code.lines[code.numbers.indexOf(line)]?.startsWith(quoted[0]?.trimEnd() ?? "");
  if (isStillThere || !quoted.every((text) => text.startsWith(REMOVED_MARK))) return undefined;
  return codeOf(quoted.map((text) => text.slice(REMOVED_MARK.length))).lines.slice(1, -1);
}
