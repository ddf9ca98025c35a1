import type { ByteRange, Leak, Scanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { changedRegions } from "./changed-regions.ts";

/** How much of a long line, on each side of a secret, tells one place from another. */
const REACH = 200;

/**
 * The secrets in `after` on lines that `before` did not have. Lines are counted, so a second copy of one is new,
 * and one that only moved, or changed its indentation or line ending, is not.
 */
export function addedLeaks(scanner: Scanner, path: string, before: Buffer, after: Buffer): Leak[] {
  const regions = changedRegions(before, after);
  let added = leaksIn(scanner, path, after, regions.after);
  let removed = added.length === 0 ? [] : leaksIn(scanner, path, before, regions.before);
  // Of two equal lines, the one under the same line as before is the old one.
  for (const linesAbove of [1, 0]) {
    const unmatched = groupBy(removed, (leak) => surroundings(before, leak, linesAbove));
    added = added.filter((leak) => !unmatched.get(surroundings(after, leak, linesAbove))?.pop());
    removed = [...unmatched.values()].flat();
  }
  return added;
}

function leaksIn(scanner: Scanner, path: string, content: Buffer, regions: readonly ByteRange[]): Leak[] {
  const leaks = regions.flatMap((region) => scanner.scan(content, path, region));
  // One that spans lines can lie in two regions.
  return leaks.filter((leak, index) => leak.start !== leaks[index - 1]?.start);
}

function surroundings(content: Buffer, { start, end, digest }: Leak, linesAbove: number): string {
  const leading = content.toString("latin1", Math.max(0, start - REACH), start).split("\n");
  const [trailing] = content.toString("latin1", end, end + REACH).split("\n", 1);
  const text = [...leading.slice(-1 - linesAbove), digest, trailing].join("|");
  // Left out: white space, the NULs of UTF-16, and byte order marks.
  return text.replace(/[\s\0\xef\xbb\xbf\xfe\xff]/g, "");
}
