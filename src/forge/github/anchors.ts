// Where a finding can stand in GitHub's diff. One comment outside it makes GitHub refuse the whole review.
import type { Finding } from "../../findings/finding.ts";
import { parseHunks } from "../../review/diff/hunks.ts";
import type { DiffLine, Hunk } from "../../review/diff/patch.ts";
import type { Anchor } from "./api.ts";
import type { PullChange } from "./changes.ts";

/** How a snippet marks code that the change removes. */
const REMOVED = "- ";

export function anchorOf(finding: Finding, { path, status, diff }: PullChange): Anchor | undefined {
  if (finding.unverified) return undefined;
  const hunks = parseHunks(diff ?? "") ?? [];
  const { line, line_end: lineEnd = line } = finding;
  if (status === "deleted") return within(hunks, path, "LEFT", line, lineEnd);

  const removed = removedLineQuoted(finding, hunks.flat());
  if (removed) return { path, side: "LEFT", line: removed.oldLine };
  return within(hunks, path, "RIGHT", line, lineEnd);
}

/** The first part of the range that lies in one hunk. */
function within(
  hunks: readonly Hunk[],
  path: string,
  side: Anchor["side"],
  from: number,
  to: number,
): Anchor | undefined {
  const [absent, number] = side === "LEFT" ? (["added", "oldLine"] as const) : (["removed", "newLine"] as const);
  for (const hunk of hunks) {
    const lines = hunk.filter(({ kind }) => kind !== absent).map((line) => line[number]);
    const covered = lines.filter((line) => from <= line && line <= to);
    const [first, line] = [covered[0], covered.at(-1)];
    if (line !== undefined) return { path, side, line, ...(first !== line && { start_side: side, start_line: first }) };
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
