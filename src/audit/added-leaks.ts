// Tells the secrets that a version of a file adds from those that it inherits.
import type { ByteRange, Leak, Scanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { changedRegions } from "./changed-regions.ts";

/** A secret with the text around it, so that it can be compared when its file is no longer in memory. */
export interface PlacedLeak {
  readonly leak: Leak;
  readonly onItsLine: string;
  readonly withLineAbove: string;
}

/** How much of a long line, on each side of a secret, tells one place from another. */
const REACH = 200;
/** White space, the NULs of UTF-16, and the bytes of byte order marks. */
const LAYOUT = /[\s\0\xef\xbb\xbf\xfe\xff]/g;

/** The secrets in `after` on lines that `before` did not have. Scans only where the two differ. */
export function addedLeaks(scanner: Scanner, path: string, before: Buffer, after: Buffer): PlacedLeak[] {
  const regions = changedRegions(before, after);
  const added = placedLeaks(scanner, path, after, regions.after);
  return added.length === 0 ? [] : notAmong(added, placedLeaks(scanner, path, before, regions.before));
}

export function placedLeaks(
  scanner: Scanner,
  path: string,
  content: Buffer,
  regions: readonly ByteRange[] = [{ from: 0, to: content.length }],
): PlacedLeak[] {
  const leaks = regions.flatMap((region) => scanner.scan(content, path, region));
  // One that spans lines can lie in two regions.
  return leaks.filter((leak, index) => leak.start !== leaks[index - 1]?.start).map((leak) => place(leak, content));
}

/** Lines are counted: a second copy of one is new. One that only moved, or changed its indentation or ending, is not. */
export function notAmong(leaks: readonly PlacedLeak[], inherited: readonly PlacedLeak[]): PlacedLeak[] {
  let [added, unmatched] = [[...leaks], inherited];
  // Of two equal lines, the one under the same line as before is the old one.
  for (const key of ["withLineAbove", "onItsLine"] as const) {
    const byText = groupBy(unmatched, (placed) => placed[key]);
    added = added.filter((placed) => !byText.get(placed[key])?.pop());
    unmatched = [...byText.values()].flat();
  }
  return added;
}

function place(leak: Leak, content: Buffer): PlacedLeak {
  const leading = content.toString("latin1", Math.max(0, leak.start - REACH), leak.start).split("\n");
  const [trailing] = content.toString("latin1", leak.end, leak.end + REACH).split("\n", 1);
  const text = (lines: number): string =>
    [...leading.slice(-lines), leak.digest, trailing].join("|").replace(LAYOUT, "");
  return { leak, onItsLine: text(1), withLineAbove: text(2) };
}
