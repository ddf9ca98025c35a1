// From a scope to masked patches, with the secrets that they add and an account of every file that was dropped.
import { newLeaks } from "../../audit/new-leaks.ts";
import { IGNORE_FILE, type IgnoreRules } from "../../config/ignore-file.ts";
import type { Repository } from "../../git/repository.ts";
import type { Masker } from "../../leaks/masker.ts";
import { leakFinding, type Scanner } from "../../leaks/scanner.ts";
import type { Subject } from "../../policy/exceptions.ts";
import { withCommit } from "../located-finding.ts";
import { maskPatches } from "./mask.ts";
import type { FilePatch } from "./patch.ts";
import { readPatches, readSuppliedPatch } from "./read-patches.ts";
import type { Listing, Walk } from "./scope.ts";
import { isSkip, leftOut, type Skip } from "./skip.ts";

/** All text in it is masked, but for the values of `unmasked`. */
export interface Change {
  readonly patches: readonly FilePatch[];
  /** Each patch as it was read. It is for digests, and must never be sent, shown or stored. */
  readonly unmasked: ReadonlyMap<FilePatch, FilePatch>;
  readonly skipped: readonly Skip[];
  /** The secrets that it adds, before any is excused. */
  readonly secrets: readonly Subject[];
  readonly walk: Walk | undefined;
}

/** Which files a review may read. */
export interface FileFilter {
  /** By the user's path flags. */
  readonly isWanted: (path: string) => boolean;
  readonly whyIgnored: IgnoreRules;
}

export async function readChange(
  { repository, scanner, masker }: { repository: Repository; scanner: Scanner; masker: Masker },
  listing: Listing,
  filter: FileFilter,
): Promise<Change> {
  const filtered: Skip[] = [];
  const isKept = ({ path }: { path: string }): boolean => {
    const skip = whyFiltered(path, filter);
    if (skip) filtered.push(skip);
    return !skip;
  };
  const read = [
    ...(listing.supplied ?? []).filter(isKept).map(readSuppliedPatch),
    ...(await readPatches(repository, { ...listing, changes: listing.changes.filter(isKept) })),
  ];
  const unmasked = maskPatches(
    read.filter((item): item is FilePatch => !isSkip(item)),
    masker,
  );
  return {
    patches: [...unmasked.keys()],
    unmasked,
    skipped: [...filtered, ...read.filter(isSkip)].map((skip) => ({ ...skip, file: masker.mask(skip.file) })),
    secrets: [...unmasked].flatMap(([masked, patch]) => secretsAdded(scanner, patch, masked)),
    walk: listing.walk,
  };
}

function whyFiltered(path: string, { isWanted, whyIgnored }: FileFilter): Skip | undefined {
  if (!isWanted(path)) return leftOut(path, "path filters", "path filter");
  const reason = whyIgnored(path);
  return reason ? leftOut(path, reason === IGNORE_FILE ? IGNORE_FILE : "built-in ignores", reason) : undefined;
}

function secretsAdded(scanner: Scanner, patch: FilePatch, masked: FilePatch): Subject[] {
  const { path, oldPath = path } = patch;
  const content = Buffer.from(patch.after.join("\n"));
  // Where masking changed nothing, only a pattern for the path can find a secret, and that searches no text.
  if (masked.after === patch.after && scanner.scan(content, path, { from: 0, to: 0 }).length === 0) return [];
  const before = { path: oldPath, content: Buffer.from(patch.before.join("\n")) };
  return newLeaks(scanner, before, { path, content })
    .filter(({ severity }) => severity !== "info")
    .map((leak) => {
      const finding = withCommit({ finding: { ...leakFinding(leak, path), file: masked.path }, patch: masked });
      return { finding, path, leak };
    });
}
