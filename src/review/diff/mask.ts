// Masks all secrets in a change. Whole files are scanned, not hunks, since a key's body is a secret only by the header
// above it, and that may be far from the changed lines.
import { MASK } from "../../leaks/mask.ts";
import type { Mask, Masker } from "../../leaks/masker.ts";
import type { DiffLine, FilePatch } from "./patch.ts";

/** Maps each masked patch, which is safe to send, store and show, to its original. `masker` learns their secrets. */
export function maskPatches(patches: readonly FilePatch[], { learn, mask }: Masker): Map<FilePatch, FilePatch> {
  for (const { path, oldPath = path, before, after } of patches) {
    learn(before.join("\n"), oldPath);
    learn(after.join("\n"), path);
  }
  return new Map(patches.map((patch) => [maskNames(maskContent(patch, mask), mask), patch]));
}

function maskNames(patch: FilePatch, mask: Mask): FilePatch {
  const { path, oldPath, commit } = patch;
  return {
    ...patch,
    path: mask(path),
    oldPath: oldPath && mask(oldPath),
    commit: commit && { ...commit, author: mask(commit.author) },
  };
}

function maskContent(patch: FilePatch, mask: Mask): FilePatch {
  const before = maskLines(patch.before, patch.oldPath ?? patch.path, mask);
  const maskedAfter = maskLines(patch.after, patch.path, mask);
  if (before === patch.before && maskedAfter === patch.after) return patch;

  const after = [...maskedAfter];
  const maskLine = (line: DiffLine): DiffLine => {
    const [oldIndex, newIndex] = [line.oldLine - 1, line.newLine - 1];
    // An unchanged line may be a secret in the old file alone: when the change removed the header above it.
    const wasSecret = line.kind === "context" && before[oldIndex] !== patch.before[oldIndex];
    if (wasSecret && after[newIndex] === line.text) after[newIndex] = before[oldIndex] ?? MASK;
    return { ...line, text: (line.kind === "removed" ? before[oldIndex] : after[newIndex]) ?? MASK };
  };
  return { ...patch, hunks: patch.hunks.map((hunk) => hunk.map(maskLine)), before, after };
}

/** The very same list when there is nothing to mask. */
function maskLines(lines: readonly string[], path: string, mask: Mask): readonly string[] {
  const text = lines.join("\n");
  const masked = text && mask(text, path);
  return masked === text ? lines : masked.split("\n");
}
