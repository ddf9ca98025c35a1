// Divides a change into parts that each fit the model: by file where possible, then by hunk, then by line.
import { groupBy } from "../support/group-by.ts";
import type { FilePatch, Hunk } from "./patch.ts";
import { renderHeader, renderLine } from "./render-diff.ts";

/** Covers the separators around a hunk or a file. */
const SEPARATOR_BYTES = 8;
/** Lines that both halves of a divided hunk show, so that code at the cut is seen whole once. */
const OVERLAP = 10;

export interface Split {
  readonly parts: FilePatch[][];
  /** Files with one line that is larger than a part. */
  readonly unfit: FilePatch[];
}

export function splitPatches(patches: readonly FilePatch[], partBytes: number): Split {
  const unfit: FilePatch[] = [];
  const pieces = patches.flatMap((patch) => {
    const room = partBytes - headerBytes(patch);
    const weigh = (hunk: Hunk): number => hunkBytes(patch, hunk);
    const hunks = patch.hunks.flatMap((hunk) => (weigh(hunk) <= room ? [hunk] : divideHunk(patch, hunk, room)));
    if (hunks.every((hunk) => weigh(hunk) <= room))
      return pack(hunks, weigh, room).map((group) => ({ ...patch, hunks: group }));
    unfit.push(patch);
    return [];
  });
  const weigh = (piece: FilePatch): number =>
    piece.hunks.reduce((sum, hunk) => sum + hunkBytes(piece, hunk), headerBytes(piece));
  return { parts: apartByVersion(pieces).flatMap((group) => pack(group, weigh, partBytes)), unfit };
}

/** Two pushed branches may each change one path. A finding names only the path, so they cannot share a part. */
function apartByVersion(pieces: readonly FilePatch[]): FilePatch[][] {
  const versions = new Map<string, FilePatch["change"][]>();
  const turnOf = ({ path, change, commit }: FilePatch): number => {
    if (commit) return 0;
    const known = versions.get(path) ?? [];
    if (!known.includes(change)) versions.set(path, [...known, change]);
    return known.includes(change) ? known.indexOf(change) : known.length;
  };
  return [...groupBy(pieces, turnOf).values()];
}

function divideHunk(patch: FilePatch, hunk: Hunk, room: number): Hunk[] {
  const spare = Math.floor(room / 8);
  const slices = pack(hunk, (line) => hunkBytes(patch, [line]), room - spare);
  return slices.flatMap((slice, index) => {
    if (slice.every(({ kind }) => kind === "context")) return [];
    const overlapping = [...(slices[index - 1]?.slice(-OVERLAP) ?? []), ...slice];
    return [hunkBytes(patch, overlapping) <= room ? overlapping : slice];
  });
}

/** Keeps the order, since neighbouring files tend to belong together. */
function pack<Item>(items: readonly Item[], weigh: (item: Item) => number, capacity: number): Item[][] {
  const groups: Item[][] = [];
  let load = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const weight = weigh(item);
    if (load + weight > capacity) {
      groups.push([]);
      load = 0;
    }
    groups.at(-1)?.push(item);
    load += weight;
  }
  return groups;
}

function headerBytes(patch: FilePatch): number {
  return Buffer.byteLength(renderHeader(patch)) + SEPARATOR_BYTES;
}

function hunkBytes(patch: FilePatch, hunk: Hunk): number {
  return hunk.reduce((sum, line) => sum + Buffer.byteLength(renderLine(patch, line)) + 1, SEPARATOR_BYTES);
}
