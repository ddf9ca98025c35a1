// Scans one version of one file, whether it is plain or an archive.
import { archiveFormat } from "../archives/formats.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { type FileContent, newLeaks } from "./new-leaks.ts";
import type { FileScan } from "./scan.ts";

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
  return { found: newLeaks(scanner, before, after).map((leak) => ({ leak })), skipped: [] };
}

/** For a file with several parents: keeps the leaks that are new against another parent too. */
export function newInBoth(scan: FileScan, other: FileScan): FileScan {
  const keyOf = ({ leak, member }: FileScan["found"][number]): string => `${leak.start} ${member}`;
  const alsoNew = new Set(other.found.map(keyOf));
  return { ...scan, found: scan.found.filter((found) => alsoNew.has(keyOf(found))) };
}
