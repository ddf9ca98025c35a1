// Follows the secrets of a push to its tips. An audit of the same commits does the same, so the hook and CI agree.
import type { Outgoing } from "../git/outgoing.ts";
import type { Repository } from "../git/repository.ts";
import { type Occurrence, Scan } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";
import { pathNow, type SecretPlace, secretPlaces } from "./secret-places.ts";

/** `occurrences` are the sure ones that `scan` found in `outgoing`. */
export async function placesInPush(
  repository: Repository,
  scan: Scan,
  occurrences: readonly Occurrence[],
  { tips }: Outgoing,
): Promise<SecretPlace[]> {
  const inFiles = occurrences.filter(({ part, commit }) => part === "content" && commit !== undefined);

  // git is asked for `TIP:PATH`, one a line. A tip that lacks the file answers that it is missing.
  const paths = [...new Set(inFiles.map((each) => pathNow(each, scan.laterPaths)))].filter(
    (path) => !/[\r\n]/.test(path),
  );
  const heads = new Set(tips.flatMap(({ target }) => (target.type === "commit" ? target.id : [])));
  const atTips = new Scan(scan.patterns);
  const versions = [...heads].map((id) =>
    paths.map((path) => ({ change: { path, mode: "", newBlob: `${id}:${path}` } })),
  );
  await scanChanges(repository, atTips, versions);

  const present = atTips.occurrences.filter(({ leak }) => leak.severity !== "info");
  // The files may also hold old secrets, which this push does not add.
  const pushed = new Set(occurrences);
  return secretPlaces(occurrences, present, scan.laterPaths).filter(
    (place) => place.added.length > 0 || place.present.some((each) => pushed.has(each)),
  );
}
