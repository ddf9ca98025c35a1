// Applies the exceptions to what a scan found.
import type { Finding } from "../findings/finding.ts";
import { leakFinding, type Scanner } from "../leaks/scanner.ts";
import type { Exceptions, Sorted } from "../policy/exceptions.ts";
import type { Occurrence } from "./scan.ts";
import type { SecretPlace } from "./secret-places.ts";

/** `origins` are where commits added these secrets, since a line of .gitleaksignore names a commit. */
export function excuseOccurrences<Item extends Occurrence>(
  exceptions: Exceptions,
  occurrences: readonly Item[],
  scanner: Scanner,
  origins: readonly Occurrence[] = [],
): Sorted<Item> {
  const added = origins.map(({ commit, file, leak }) => ({ commit, file, line: leak.matchLine ?? leak.line }));
  return exceptions.apply(
    occurrences,
    (occurrence) => ({
      finding: { ...toFinding(occurrence, scanner), commit: occurrence.commit },
      path: occurrence.file,
      leak: occurrence.leak,
      origins: added,
    }),
    (text) => scanner.mask(text, ""),
  );
}

/** The newest version of a file decides, so a later commit can excuse a secret. Every copy in it has to be excused. */
export function excusePlaces(
  exceptions: Exceptions,
  places: readonly SecretPlace[],
  scanner: Scanner,
): Sorted<SecretPlace> {
  const each = places.map((place) => ({ place, ...excuseOccurrences(exceptions, place.copies, scanner, place.added) }));
  return {
    standing: each.flatMap(({ place, standing: [copy] }) => (copy ? { ...place, ...copy } : [])),
    excused: each.flatMap(({ standing, excused }) => (standing.length > 0 ? [] : excused.slice(0, 1))),
    notices: each.flatMap(({ notices }) => notices),
  };
}

/** The finding for an occurrence, fit to be shown or stored: a secret in the file's own name is masked. */
export function toFinding({ leak, file, member, part }: Occurrence, scanner: Scanner): Finding {
  const finding = {
    ...leakFinding(leak, file),
    file: scanner.mask(file, ""),
    ...(member && { member: scanner.mask(member, "") }),
  };
  if (part === "content") return finding;
  return { ...finding, description: `The ${part} holds a credential.` };
}
