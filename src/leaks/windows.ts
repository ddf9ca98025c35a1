// Searches content of any size through a small window, so that memory does not grow with it.

import type { Candidate } from "./candidate.ts";
import { LONGEST_KEY } from "./finders/armoured-keys.ts";
import { findByKindOfFile } from "./finders/files.ts";
import { passageOf } from "./passage.ts";
import { placeOf } from "./place.ts";
import { type SearchOptions, search } from "./search.ts";

export interface ByteRange {
  from: number;
  to: number;
}

export const WINDOW = 96 * 1024;
const [CONTEXT_BEFORE, CONTEXT_AFTER] = [LONGEST_KEY, 2 * LONGEST_KEY];

/** The candidates that overlap the range, at offsets into the content. One on the edge of two windows comes twice. */
export function searchWindows(content: Buffer, path: string, range: ByteRange, options: SearchOptions): Candidate[] {
  const place = placeOf(path);
  const candidates: Candidate[] = [];
  const last = Math.min(range.to, content.length);
  for (let from = Math.max(range.from, 0); from < last; from += WINDOW) {
    const to = Math.min(from + WINDOW, last);
    const offset = Math.max(0, from - CONTEXT_BEFORE);
    const passage = passageOf(content.subarray(offset, to + CONTEXT_AFTER), place, from - offset, to - offset);
    for (const candidate of [...findByKindOfFile(passage, content, offset), ...search(passage, options)]) {
      if (candidate.end > passage.from && candidate.start < passage.to)
        candidates.push({ ...candidate, start: offset + candidate.start, end: offset + candidate.end });
    }
  }
  return candidates;
}
