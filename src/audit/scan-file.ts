// Scans one version of one file, whether it is plain or an archive.
import { archiveFormat } from "../archives/formats.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { type FileContent, newLeaks } from "./new-leaks.ts";
import type { FileScan } from "./scan.ts";

/** `git filter-repo` takes a file for binary if it has a NUL among so many first bytes. */
const BINARY_PROBE = 8192;

export function notScanned(reason: string, blob?: string): FileScan {
  return { found: [], skipped: [{ reason, blob }] };
}

/** What `after` has that `before` does not; with no `before`, all that it has. */
export async function scanFile(
  scanner: Scanner,
  before: FileContent | undefined,
  after: FileContent,
): Promise<FileScan> {
  if (archiveFormat(after.content)) return (await import("./scan-archive.ts")).scanArchive(scanner, before, after);
  const leaks = newLeaks(scanner, before, after);
  const inBinary = leaks.length > 0 && after.content.subarray(0, BINARY_PROBE).includes(0);
  return { found: leaks.map((leak) => ({ leak, inBinary })), skipped: [] };
}

/** For a file with several parents: keeps the leaks that are new against another parent too. */
export function newInBoth(scan: FileScan, other: FileScan): FileScan {
  const keyOf = ({ leak, member }: FileScan["found"][number]): string => `${leak.start} ${member}`;
  const alsoNew = new Set(other.found.map(keyOf));
  return { ...scan, found: scan.found.filter((found) => alsoNew.has(keyOf(found))) };
}
