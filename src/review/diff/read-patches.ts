// Makes a patch of each change, from its two versions or from a supplied diff, or says why there is none.
import { DELETED_MODE, SUBMODULE_MODE, SYMLINK_MODE } from "../../git/changes.ts";
import type { DiffStyle } from "../../git/diff-arguments.ts";
import type { Repository } from "../../git/repository.ts";
import type { SuppliedPatch } from "../request.ts";
import { hunksBetween, parseHunks } from "./hunks.ts";
import { type FilePatch, type Hunk, splitLines } from "./patch.ts";
import { FILE_LIMIT_MIB, readVersions, type Version } from "./read-versions.ts";
import type { Listing, ScopedChange } from "./scope.ts";
import { leftOut, type Skip, unreviewed } from "./skip.ts";

export async function readPatches(repository: Repository, { changes, style }: Listing): Promise<(FilePatch | Skip)[]> {
  const readable = changes.filter((change) => !skipUnread(change));
  const versions = await readVersions(repository, readable);
  const version = (blob = ""): Version => versions.get(blob) ?? [];
  return changes.map(
    (change) => skipUnread(change) ?? compare(change, version(change.oldBlob), version(change.newBlob), style),
  );
}

function skipUnread({ path, mode, oldBlob, newBlob, conflicted, filtered }: ScopedChange): Skip | undefined {
  if (conflicted) return unreviewed(path, "unresolved conflict");
  if (filtered) return unreviewed(path, "has a git filter; stage it first");
  if (mode === SUBMODULE_MODE || (mode === DELETED_MODE && !oldBlob)) return leftOut(path, "content", "submodule");
  if (mode === SYMLINK_MODE) return leftOut(path, "content", "symbolic link");
  return mode === DELETED_MODE || newBlob ? undefined : unreviewed(path, "cannot be read");
}

function compare(change: ScopedChange, old: Version, after: Version, style?: DiffStyle): FilePatch | Skip {
  const { path, oldPath, commit } = change;
  const isDeleted = change.mode === DELETED_MODE;
  const reviewed = isDeleted ? old : after;
  if (reviewed === "binary" || after === "binary") return leftOut(path, "content", "binary");
  if (reviewed === "lfs" || after === "lfs") return leftOut(path, "content", "in Git LFS");
  if (reviewed === "too-large" || after === "too-large") return unreviewed(path, `larger than ${FILE_LIMIT_MIB} MiB`);

  // Text that replaces something unreadable is all new.
  const before = typeof old === "string" ? [] : old;
  const status = isDeleted ? "deleted" : change.oldBlob ? "modified" : "added";
  return unlessEmpty({
    path,
    oldPath,
    status,
    commit,
    change,
    before,
    after,
    hunks: hunksBetween(before, after, style),
  });
}

export function readSuppliedPatch({ path, oldPath, status, diff, ...whole }: SuppliedPatch): FilePatch | Skip {
  const known = (text: string | undefined, isAbsent: boolean): string[] | undefined =>
    isAbsent ? [] : text === undefined ? undefined : splitLines(text);
  if (whole.after?.includes("\0")) return leftOut(path, "content", "binary");
  const before = known(whole.before, status === "added");
  const after = known(whole.after, status === "deleted");
  const hunks = diff === undefined ? before && after && hunksBetween(before, after) : parseHunks(diff);
  if (!hunks) return unreviewed(path, diff === undefined ? "no diff is available" : "its diff is incomplete");

  const sparse = after === undefined && status !== "added";
  const newSide = withHunks(after ?? [], hunks, "newLine");
  const oldSide = withHunks(before ?? undoHunks(newSide, hunks), hunks, "oldLine");
  return unlessEmpty({ path, oldPath, status, hunks, before: oldSide, after: newSide, sparse });
}

/** One side of the file with the hunks' lines in their places. Lines that neither has are empty. */
function withHunks(side: readonly string[], hunks: readonly Hunk[], number: "oldLine" | "newLine"): string[] {
  const lines = [...side];
  const absent = number === "oldLine" ? "added" : "removed";
  for (const line of hunks.flat()) if (line.kind !== absent) lines[line[number] - 1] = line.text;
  return Array.from(lines, (text) => text ?? "");
}

/** The old file, worked out from the new one. */
function undoHunks(after: readonly string[], hunks: readonly Hunk[]): string[] {
  const pieces: (readonly string[])[] = [];
  let next = 0;
  for (const { kind, text, newLine } of hunks.flat()) {
    if (kind === "context") continue;
    pieces.push(after.slice(next, newLine - 1), kind === "removed" ? [text] : []);
    next = kind === "added" ? newLine : newLine - 1;
  }
  return [...pieces, after.slice(next)].flat();
}

function unlessEmpty(patch: FilePatch): FilePatch | Skip {
  return patch.hunks.length > 0 ? patch : leftOut(patch.path, "content", "no changed lines");
}
