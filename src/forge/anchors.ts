// Where a finding can stand in the forge's diff. Both forges refuse a comment outside it, or across two hunks.
import type { Finding } from "../findings/finding.ts";
import { parseHunks } from "../review/diff/hunks.ts";
import type { DiffLine, Hunk } from "../review/diff/patch.ts";
import type { SuppliedPatch } from "../review/request.ts";

/** How a snippet marks code that the change removes. */
const REMOVED = "- ";
/** More than this is hard to read, and GitHub times out on it. */
const MOST_INLINE = 50;

/** A range of lines within one hunk. */
export interface Anchor {
  readonly path: string;
  readonly oldPath?: string;
  /** The version of the file that `from` and `to` count in. */
  readonly side: "old" | "new";
  readonly from: number;
  readonly to: number;
  /** The line at `from`. */
  readonly first: DiffLine;
}

export interface InlineFinding {
  readonly finding: Finding;
  readonly anchor: Anchor;
}

export interface Placement {
  readonly inline: readonly InlineFinding[];
  /** The findings that get no place in the diff. They share one comment. */
  readonly listed: readonly Finding[];
}

export function placeFindings(
  findings: readonly Finding[],
  patches: readonly SuppliedPatch[],
  secrets: readonly Finding[],
): Placement {
  // A forge quotes the lines above a comment, mails them, and keeps them after a force push.
  const withSecret = new Set(secrets.map(({ file }) => file));
  const byPath = new Map(patches.flatMap((patch) => (withSecret.has(patch.path) ? [] : [[patch.path, patch]])));
  const inline: InlineFinding[] = [];
  const listed: Finding[] = [];
  for (const finding of findings) {
    const patch = byPath.get(finding.file);
    const anchor = patch && inline.length < MOST_INLINE && anchorOf(finding, patch);
    if (anchor) inline.push({ finding, anchor });
    else listed.push(finding);
  }
  return { inline, listed };
}

export function anchorOf(finding: Finding, { path, oldPath, status, diff }: SuppliedPatch): Anchor | undefined {
  if (finding.unverified) return undefined;
  const hunks = parseHunks(diff ?? "") ?? [];
  const { line, line_end: lineEnd = line } = finding;
  const removed = status === "deleted" ? undefined : removedLineQuoted(finding, hunks.flat());
  const range = removed
    ? firstPartInOneHunk(hunks, "old", removed.oldLine, removed.oldLine)
    : firstPartInOneHunk(hunks, status === "deleted" ? "old" : "new", line, lineEnd);
  return range && { path, oldPath, ...range };
}

function firstPartInOneHunk(
  hunks: readonly Hunk[],
  side: Anchor["side"],
  from: number,
  to: number,
): Omit<Anchor, "path"> | undefined {
  const [absent, number] = side === "old" ? (["added", "oldLine"] as const) : (["removed", "newLine"] as const);
  for (const hunk of hunks) {
    const covered = hunk.filter((line) => line.kind !== absent && from <= line[number] && line[number] <= to);
    const [first] = covered;
    if (first) return { side, first, from: first[number], to: first[number] + covered.length - 1 };
  }
  return undefined;
}

/** A finding about removed code has the number of the line that took its place. Its snippet tells which is meant. */
function removedLineQuoted({ snippet = "", line }: Finding, lines: readonly DiffLine[]): DiffLine | undefined {
  const [quoted = ""] = snippet.split("\n");
  // An item of a list starts with the same mark.
  const isStillThere = lines.some((each) => each.kind !== "removed" && each.newLine === line && each.text === quoted);
  if (isStillThere) return undefined;
  return lines
    .filter(({ kind, text }) => kind === "removed" && REMOVED + text === quoted)
    .sort((a, b) => Math.abs(a.newLine - line) - Math.abs(b.newLine - line))[0];
}
