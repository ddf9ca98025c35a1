// Divides a change into parts that each fit the model: by file where possible, then by hunk, then by line.
import type { FilePatch, Hunk } from "./patch.ts";
import { renderHeader, renderHunk } from "./render.ts";

/** Covers the separators around a hunk or a file. */
const SEPARATOR_BYTES = 8;
/** Lines that both halves of a divided hunk show, so that code at the cut is seen whole once. */
const OVERLAP = 10;
const SHARE_WITHOUT_OVERLAP = 0.9;

interface Sized<Item> {
  readonly item: Item;
  readonly bytes: number;
}

export interface Split {
  readonly parts: FilePatch[][];
  /** Files with one line that is larger than a part. */
  readonly unfit: FilePatch[];
}

/** Parts are kept to `preferredBytes`, unless that would divide a file which fits in one part. */
export function splitPatches(patches: readonly FilePatch[], partBytes: number, preferredBytes = partBytes): Split {
  const divided = patches.map((patch) => {
    const pieces = piecesOf(patch, partBytes);
    return { patch, pieces: pieces && pieces.length > 1 ? (piecesOf(patch, preferredBytes) ?? pieces) : pieces };
  });
  const fitting = divided.flatMap(({ pieces }) => pieces ?? []);
  return {
    parts: pack(fitting, preferredBytes).map(({ items }) => items),
    unfit: divided.filter(({ pieces }) => !pieces).map(({ patch }) => patch),
  };
}

/** The file's hunks in as few groups as fit a part each, or undefined when a line does not. */
function piecesOf(patch: FilePatch, partBytes: number): Sized<FilePatch>[] | undefined {
  const header = Buffer.byteLength(renderHeader(patch)) + SEPARATOR_BYTES;
  const room = partBytes - header;
  const hunks = patch.hunks.flatMap((hunk) => {
    const whole = sized(patch, hunk);
    return whole.bytes <= room ? [whole] : divideHunk(patch, hunk, room);
  });
  if (hunks.some(({ bytes }) => bytes > room)) return undefined;
  return pack(hunks, room).map(({ items, bytes }) => ({ item: { ...patch, hunks: items }, bytes: header + bytes }));
}

function divideHunk(patch: FilePatch, hunk: Hunk, room: number): Sized<Hunk>[] {
  const lines = hunk.map((line) => ({ item: line, bytes: Buffer.byteLength(renderHunk(patch, [line])) + 1 }));
  const slices = pack(lines, room * SHARE_WITHOUT_OVERLAP - SEPARATOR_BYTES).map(({ items }) => items);
  return slices.flatMap((slice, index) => {
    if (slice.every(({ kind }) => kind === "context")) return [];
    const overlapping = sized(patch, [...(slices[index - 1]?.slice(-OVERLAP) ?? []), ...slice]);
    return overlapping.bytes <= room ? overlapping : sized(patch, slice);
  });
}

/** Keeps the order, since neighbouring files tend to belong together. */
function pack<Item>(items: readonly Sized<Item>[], capacity: number): { items: Item[]; bytes: number }[] {
  const groups: { items: Item[]; bytes: number }[] = [];
  for (const { item, bytes } of items) {
    const last = groups.at(-1);
    if (last && last.bytes + bytes <= capacity) {
      last.items.push(item);
      last.bytes += bytes;
    } else {
      groups.push({ items: [item], bytes });
    }
  }
  return groups;
}

function sized(patch: FilePatch, hunk: Hunk): Sized<Hunk> {
  return { item: hunk, bytes: Buffer.byteLength(renderHunk(patch, hunk)) + SEPARATOR_BYTES };
}
