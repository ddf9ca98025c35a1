// The changed files that a review would read, and that none has.
import type { Config } from "../config/config.ts";
import { loadIgnoreRules } from "../config/ignore-file.ts";
import { workTreeFiles } from "../config/project-files.ts";
import type { FileChange } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import { readPatches } from "../review/diff/read-patches.ts";
import { isSkip } from "../review/diff/skip.ts";
import { coversChange } from "../store/file-reviews.ts";

/** A review holds all its files in memory, and a push may be far larger than one review. */
const FILES_AT_ONCE = 16;

export interface Unreviewed {
  readonly change: FileChange;
  /** Why no review can read it, if that is so. */
  readonly obstacle?: string;
}

/** Leaves out what a review leaves out on purpose: ignored and binary files, links, and those with no changed line. */
export async function unreviewedAmong(
  repository: Repository,
  config: Config,
  changes: readonly FileChange[],
): Promise<Unreviewed[]> {
  const whyIgnored = loadIgnoreRules(workTreeFiles(repository));
  const kept = changes.filter(
    (change) => !whyIgnored(change.path) && !(config.cache.enabled && coversChange(repository, change)),
  );
  const reviewable: Unreviewed[] = [];
  for (let at = 0; at < kept.length; at += FILES_AT_ONCE) {
    const batch = kept.slice(at, at + FILES_AT_ONCE);
    const patches = await readPatches(repository, { changes: batch });
    batch.forEach((change, index) => {
      const patch = patches[index];
      if (!patch || !isSkip(patch)) reviewable.push({ change });
      else if (patch.layer === "not reviewed") reviewable.push({ change, obstacle: patch.reason });
    });
  }
  return reviewable;
}
