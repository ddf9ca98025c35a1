// Turns a pull request's changes into what `review()` reads.
import { readSuppliedPatch } from "../../review/diff/read-patches.ts";
import { isSkip } from "../../review/diff/skip.ts";
import type { SuppliedPatch } from "../../review/request.ts";
import type { PullChange } from "./changes.ts";
import type { BlobName } from "./contents.ts";

/** As for a local review. A larger file is reviewed by GitHub's diff alone, if there is one. */
const LIMIT_BYTES = 8 * 1024 * 1024;

export function blobsNeeded(change: PullChange): BlobName[] {
  const { path, oldBlob, newBlob } = change;
  return isUnchanged(change) ? [] : [oldBlob, newBlob].flatMap((id) => (id ? [{ id, path }] : []));
}

export function toPatch(change: PullChange, contents: ReadonlyMap<string, Buffer>): SuppliedPatch {
  const { path, oldPath, status, diff } = change;
  const file = { path, oldPath, status };
  if (isUnchanged(change)) return { ...file, before: "", after: "" };

  const [before, after] = [change.oldBlob, change.newBlob].map((id) => {
    const bytes = id === undefined ? undefined : contents.get(id);
    return bytes && bytes.length <= LIMIT_BYTES ? new TextDecoder().decode(bytes) : undefined;
  });
  // What is binary has no lines to show as removed.
  if (diff === undefined) return { ...file, before: before?.includes("\0") ? "" : before, after };

  // Given both versions, the review draws its own hunks, with more context than GitHub's three lines.
  const read = readSuppliedPatch({ ...file, diff, after });
  if (isSkip(read) || after === undefined) return { ...file, diff };
  return { ...file, before: asText(read.before), after: asText(read.after) };
}

/** Only its name or mode changed. */
function isUnchanged({ oldBlob, newBlob }: PullChange): boolean {
  return oldBlob !== undefined && oldBlob === newBlob;
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
