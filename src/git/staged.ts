import path from "node:path";
import { UserError } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";
import { printableLine } from "../support/text.ts";
import { diffChanges, type FileChange } from "./changes.ts";
import { emptyTree, headCommit } from "./refs.ts";
import type { Repository } from "./repository.ts";

/** What the next commit changes; in a merge, the files that differ from every side. `fromHead` saves asking git. */
export async function stagedChanges(repository: Repository, fromHead?: readonly FileChange[]): Promise<FileChange[]> {
  let changes = [...(fromHead ?? (await changesFromHead(repository)))];
  const conflict = changes.find(({ conflicted }) => conflicted);
  if (conflict) {
    throw new UserError(
      `${printableLine(conflict.path)} has an unresolved conflict, so nothing is staged for it yet.`,
      {
        hint: "Resolve the conflicts that `git status` lists, and stage the files with `git add`.",
      },
    );
  }
  for (const side of mergeHeads(repository)) {
    const fromSide = new Map((await changesFrom(repository, side)).map((change) => [change.path, change.oldBlob]));
    changes = changes
      .filter((change) => fromSide.has(change.path))
      .map((change) => {
        const mergedBlobs = [...(change.mergedBlobs ?? []), fromSide.get(change.path)];
        return { ...change, mergedBlobs: mergedBlobs.filter((blob) => blob !== undefined) };
      });
  }
  return changes;
}

/** The commits that are being merged into HEAD, if any. */
export function mergeHeads({ gitDir }: Repository): string[] {
  return readOptionalFile(path.join(gitDir, "MERGE_HEAD"))?.toString().match(/\w+/g) ?? [];
}

async function changesFromHead(repository: Repository): Promise<FileChange[]> {
  try {
    return await changesFrom(repository, "HEAD");
  } catch (error) {
    if ((await headCommit(repository)) !== undefined) throw error;
    return changesFrom(repository, await emptyTree(repository));
  }
}

function changesFrom(repository: Repository, base: string): Promise<FileChange[]> {
  return diffChanges(repository, ["diff-index", "--cached", "--ita-invisible-in-index"], [base]);
}
