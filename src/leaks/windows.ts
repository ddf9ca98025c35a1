// Searches content of any size through a small window, so that memory does not grow with it.

import { LONGEST_KEY } from "./finders/armoured-keys.ts";
import { findInWholeFile } from "./finders/files.ts";
import type { Finder, Hit } from "./hit.ts";
import { passageOf } from "./passage.ts";
import { placeOf } from "./place.ts";
import { search } from "./search.ts";

export interface ByteRange {
  from: number;
  to: number;
}

export const WINDOW = 96 * 1024;
const [CONTEXT_BEFORE, CONTEXT_AFTER] = [LONGEST_KEY, 2 * LONGEST_KEY];

/** The hits that overlap the range, at offsets into the content. One on the edge of two windows comes twice. */
export function searchWindows(content: Buffer, path: string, range: ByteRange, custom: readonly Finder[]): Hit[] {
  const place = placeOf(path);
  const hits: Hit[] = [];
  const last = Math.min(range.to, content.length);
  for (let from = Math.max(range.from, 0); from < last; from += WINDOW) {
    const to = Math.min(from + WINDOW, last);
    const offset = Math.max(0, from - CONTEXT_BEFORE);
    const passage = passageOf(content.subarray(offset, to + CONTEXT_AFTER), place, from - offset, to - offset);
    for (const hit of [...(offset === 0 ? findInWholeFile(passage) : []), ...search(passage, custom)]) {
      if (hit.end > passage.from && hit.start < passage.to)
        hits.push({ ...hit, start: offset + hit.start, end: offset + hit.end });
    }
  }
  return hits;
}
