// The one answer to "is this secret new?", for the hooks, the audit, the review and the forges. See adr/0016.
import type { ByteRange, Leak, Scanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { changedRegions } from "./changed-regions.ts";

/** One version of a file. The path counts, since a value that is doubtful under `test/` may be sure elsewhere. */
export interface FileContent {
  readonly path: string;
  readonly content: Buffer;
}

/** How much of a long line is compared, on each side of a secret. */
const REACH = 200;
/** White space, the NULs of UTF-16, and the bytes of byte order marks. */
const LAYOUT = /[\s\0\xef\xbb\xbf\xfe\xff]/g;

/**
 * The leaks in `after` that `before` does not have on the same line of text, doubtful and excused ones included.
 * A line that only moved, or changed its indentation or ending, is not new. A second copy of a line is new, and so is
 * a value that was doubtful and is now sure. `before` is undefined for a new file.
 */
export function newLeaks(scanner: Scanner, before: FileContent | undefined, after: FileContent): Leak[] {
  if (before === undefined) return scanner.scan(after.content, after.path);
  // Under the same path, what the versions share is judged alike and needs no scan.
  const regions = before.path === after.path ? changedRegions(before.content, after.content) : undefined;
  let added = scanRegions(scanner, after, regions?.after);
  if (added.length === 0) return [];

  // A rule that matches only a path gives a leak of no length. It counts as new whenever the file changes.
  let inherited = scanRegions(scanner, before, regions?.before).filter(({ start, end }) => start < end);
  // Of two equal lines, the old one is the one that stands under the same line as before.
  for (const linesAbove of [1, 0]) {
    const byText = groupBy(inherited, (leak) => textAround(leak, before.content, linesAbove));
    added = added.filter((leak) => !takeMatch(leak, byText.get(textAround(leak, after.content, linesAbove))));
    inherited = [...byText.values()].flat();
  }
  return added;
}

function scanRegions(scanner: Scanner, { path, content }: FileContent, regions?: readonly ByteRange[]): Leak[] {
  if (regions === undefined) return scanner.scan(content, path);
  const leaks = regions.flatMap((region) => scanner.scan(content, path, region));
  // A leak that spans lines, or is about the whole file, can lie in two regions.
  return [...new Map(leaks.map((leak) => [`${leak.start} ${leak.end > 0}`, leak])).values()];
}

/** Removes the old leak that accounts for `leak`, if there is one. A doubtful one cannot account for a sure one. */
function takeMatch(leak: Leak, inherited: Leak[] = []): boolean {
  const isAsSure = leak.severity === "info" || inherited.at(-1)?.severity !== "info";
  return isAsSure && inherited.pop() !== undefined;
}

function textAround({ start, end, digest }: Leak, content: Buffer, linesAbove: number): string {
  const leading = content.toString("latin1", Math.max(0, start - REACH), start).split("\n");
  const [trailing] = content.toString("latin1", end, end + REACH).split("\n", 1);
  return [...leading.slice(-1 - linesAbove), digest, trailing].join("|").replace(LAYOUT, "");
}
