// From a request to the patches that it covers, with an account of every file that was dropped on the way.
import { IGNORE_FILE, loadIgnoreRules } from "../../config/ignore-file.ts";
import { pathMatcher } from "../../git/path-filter.ts";
import type { ReviewRequest } from "../request.ts";
import type { FilePatch } from "./patch.ts";
import { readPatches, readSuppliedPatch } from "./read-patches.ts";
import type { Listing } from "./scope.ts";
import { isSkip, leftOut, type Skip } from "./skip.ts";

export interface Collected {
  /** Not masked yet. */
  readonly patches: readonly FilePatch[];
  readonly skipped: readonly Skip[];
}

export async function collectPatches({ repository, paths = {} }: ReviewRequest, listing: Listing): Promise<Collected> {
  const isWanted = pathMatcher(paths, repository);
  const whyIgnored = loadIgnoreRules(repository.root);
  const filtered: Skip[] = [];
  const isKept = ({ path }: { path: string }): boolean => {
    const skip = isWanted(path) ? ignored(path, whyIgnored(path)) : leftOut(path, "path filters", "path filter");
    if (skip) filtered.push(skip);
    return !skip;
  };
  const read = [
    ...(listing.supplied ?? []).filter(isKept).map(readSuppliedPatch),
    ...(await readPatches(repository, { ...listing, changes: listing.changes.filter(isKept) })),
  ];
  return {
    patches: read.filter((item): item is FilePatch => !isSkip(item)),
    skipped: [...filtered, ...read.filter(isSkip)],
  };
}

function ignored(path: string, reason: string | undefined): Skip | undefined {
  if (reason === undefined) return undefined;
  return leftOut(path, reason === IGNORE_FILE ? IGNORE_FILE : "built-in ignores", reason);
}
