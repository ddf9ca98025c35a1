// The diff as the model reads it. Every line of code gets a prefix, so none can pass for a header or an instruction.
import { printable, printableLine } from "../../support/text.ts";
import { type DiffLine, type FilePatch, type Hunk, lineNumber } from "./patch.ts";

const GAP = "...";

export function renderDiff(patches: readonly FilePatch[]): string {
  return patches.map(renderPatch).join("\n\n");
}

function renderPatch(patch: FilePatch): string {
  const hunks = patch.hunks.map((hunk) => renderHunk(patch, hunk));
  const gapAbove = startsAtTop(patch.hunks[0]) ? [] : [GAP];
  const gapBelow = (patch.hunks.at(-1)?.at(-1)?.newLine ?? 0) < patch.after.length ? [GAP] : [];
  return [renderHeader(patch), ...gapAbove, printable(hunks.join(`\n${GAP}\n`)), ...gapBelow].join("\n");
}

export function renderHunk(patch: FilePatch, hunk: Hunk): string {
  return hunk.map((line) => renderLine(patch, line)).join("\n");
}

function renderLine(patch: FilePatch, line: DiffLine): string {
  if (line.kind !== "removed") return `${line.kind === "added" ? "+" : " "}${line.newLine}| ${line.text}`;
  return `-${patch.status === "deleted" ? lineNumber(patch, line) : ""}| ${line.text}`;
}

export function renderHeader({ path, oldPath, status, commit }: FilePatch): string {
  const origin = oldPath ? `was ${oldPath}` : status;
  return printableLine(`=== ${path} (${origin}${commit ? `, commit ${commit.id.slice(0, 10)}` : ""})`);
}

function startsAtTop(hunk: Hunk | undefined): boolean {
  return hunk?.[0]?.newLine === 1 && hunk[0].oldLine === 1;
}
