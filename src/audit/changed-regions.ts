// Finds what two versions of a file do not share, at the speed of comparing memory. See adr/0016.
import type { ByteRange } from "../leaks/scanner.ts";

/** What is left of each version. Everything between the regions is the same in both, and in the same order. */
export interface ChangedRegions {
  readonly before: ByteRange[];
  readonly after: ByteRange[];
}

/** A stretch that both versions hold. */
interface Run {
  readonly before: number;
  readonly after: number;
  readonly length: number;
}

const NEWLINE = 0x0a;
/** So many equal bytes show where the versions agree again. Fewer match by chance in a lock file. */
const ANCHOR = 96;
/** Scanning a shared stretch this short costs less than starting again after it, since a scan looks back for context. */
const WORTH_SKIPPING = 1024;
/** Each region with a hit has its lines counted from the top, so their number must not grow with the file. */
const MOST_REGIONS = 512;
/** Farther than this from an edit, nothing in a line is judged differently. */
const LINE_REACH = 32 * 1024;

/** Regions are whole lines, except in very long ones. They may take in unchanged text, and never leave out an edit. */
export function changedRegions(before: Buffer, after: Buffer): ChangedRegions {
  const regions: ChangedRegions = { before: [], after: [] };
  const shortestSkip = Math.max(WORTH_SKIPPING, after.length / MOST_REGIONS);
  let done = { before: 0, after: 0 };
  const addRegionUpTo = (next: { before: number; after: number }): void => {
    if (next.before > done.before) regions.before.push({ from: done.before, to: next.before });
    if (next.after > done.after) regions.after.push({ from: done.after, to: next.after });
  };
  for (const run of sharedRuns(before, after)) {
    const text = after.subarray(run.after, run.after + run.length);
    const opensBoth = run.before === 0 && run.after === 0;
    const closesBoth = run.before + run.length === before.length && run.after + run.length === after.length;
    const start = opensBoth ? 0 : Math.min(text.indexOf(NEWLINE) + 1 || run.length, LINE_REACH);
    const end = closesBoth ? run.length : Math.max(text.lastIndexOf(NEWLINE) + 1, run.length - LINE_REACH);
    if (end - start < shortestSkip) continue;
    addRegionUpTo({ before: run.before + start, after: run.after + start });
    done = { before: run.before + end, after: run.after + end };
  }
  addRegionUpTo({ before: before.length, after: after.length });
  return regions;
}

function sharedRuns(before: Buffer, after: Buffer): Run[] {
  const head = equalAfter(before, 0, after, 0);
  const tail = equalBefore(before, before.length, after, after.length, Math.min(before.length, after.length) - head);
  const [beforeBody, afterBody] = [before.subarray(0, before.length - tail), after.subarray(0, after.length - tail)];
  const runs: Run[] = [];
  for (let run: Run | undefined = { before: 0, after: 0, length: head }; run; ) {
    runs.push(run);
    run = nextRun(beforeBody, run.before + run.length, afterBody, run.after + run.length);
  }
  return [...runs, { before: beforeBody.length, after: afterBody.length, length: tail }];
}

/** Looks for a piece of `after` in `before`, twice as far ahead each time, which keeps the whole search linear. */
function nextRun(before: Buffer, beforeFrom: number, after: Buffer, afterFrom: number): Run | undefined {
  for (let reach = ANCHOR; afterFrom + reach + ANCHOR <= after.length; reach *= 2) {
    const afterAt = afterFrom + reach;
    const anchor = after.subarray(afterAt, afterAt + ANCHOR);
    const offset = before.subarray(beforeFrom, beforeFrom + 2 * reach + ANCHOR).indexOf(anchor);
    if (offset === -1) continue;
    const beforeAt = beforeFrom + offset;
    const back = equalBefore(before, beforeAt, after, afterAt, Math.min(offset, reach));
    const length = back + equalAfter(before, beforeAt, after, afterAt);
    return { before: beforeAt - back, after: afterAt - back, length };
  }
  return undefined;
}

function equalAfter(a: Buffer, aAt: number, b: Buffer, bAt: number): number {
  const most = Math.min(a.length - aAt, b.length - bAt);
  return gallop(most, (from, to) => a.compare(b, bAt + from, bAt + to, aAt + from, aAt + to) === 0);
}

function equalBefore(a: Buffer, aAt: number, b: Buffer, bAt: number, most: number): number {
  return gallop(most, (from, to) => a.compare(b, bAt - to, bAt - from, aAt - to, aAt - from) === 0);
}

/** How far `isEqual` holds, up to `most`: in steps that grow until one fails, and then shrink. */
function gallop(most: number, isEqual: (from: number, to: number) => boolean): number {
  let length = 0;
  const advance = (step: number): boolean => {
    const fits = length + step <= most && isEqual(length, length + step);
    if (fits) length += step;
    return fits;
  };
  let step = 1024;
  while (advance(step)) step *= 2;
  for (step /= 2; step >= 1; step /= 2) advance(step);
  return length;
}
