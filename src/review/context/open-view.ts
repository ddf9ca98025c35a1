// Decides which files a view holds: those of the reviewed tree that the user lets a review read.
import { filesAt, unfetchedAt } from "../../git/diff-sides.ts";
import { pathMatcher } from "../../git/path-filter.ts";
import { offline } from "../../git/run.ts";
import { createMasker } from "../../leaks/masker.ts";
import { isUserError } from "../../support/errors.ts";
import { plural } from "../../support/text.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { FileFilter } from "../diff/read-change.ts";
import type { ReviewedTree } from "../diff/scope.ts";
import type { Run } from "../run.ts";
import { View, type ViewFile } from "./view.ts";

/** `patches` lie over the tree, since the work tree's are in no object. Without a tree, they are all that is seen. */
export async function openView(
  run: Run,
  tree: ReviewedTree | undefined,
  patches: readonly FilePatch[],
  { whyIgnored }: FileFilter,
): Promise<View> {
  // `--file` and `--dir` choose what is reviewed. Only an exclusion says that a file is not to be read.
  const { excludeFiles, excludeDirs } = run.request.paths ?? {};
  const isAllowed = pathMatcher({ excludeFiles, excludeDirs }, run.repository);
  const files = tree ? await storedFiles(run, tree, (path) => isAllowed(path) && !whyIgnored(path)) : new Map();
  for (const { path, change, status, sparse, after } of patches) {
    if (status === "deleted" || sparse) files.delete(change?.path ?? path);
    else files.set(change?.path ?? path, { blob: change?.newBlob, lines: after });
  }
  // The view learns secrets apart from the run, so that reading more never changes how the diff's quotes are masked.
  return new View(offline(run.repository), files, createMasker({ ...run.scanner, mask: run.masker.mask }));
}

async function storedFiles(
  { repository, onNotice }: Run,
  { tip, pathspecs }: ReviewedTree,
  isReadable: (path: string) => boolean,
): Promise<Map<string, ViewFile>> {
  try {
    const place = offline(repository);
    const [entries, unfetched] = await Promise.all([filesAt(place, tip, pathspecs), unfetchedAt(place, tip)]);
    // A link or a submodule has another mode.
    const files = entries.flatMap(({ path, mode, newBlob: blob }) =>
      blob && mode.startsWith("100") && isReadable(path) ? [[path, { blob }] as const] : [],
    );
    const fetched = files.filter(([, { blob }]) => !unfetched.has(blob));
    if (fetched.length < files.length) {
      onNotice(
        `The reviewer cannot read ${plural(files.length - fetched.length, "file")} that this clone has not fetched.`,
      );
    }
    return new Map(fetched);
  } catch (error) {
    if (!isUserError(error) || repository.signal?.aborted) throw error;
    onNotice(`The reviewer sees the changed files alone. ${error.message}`);
    return new Map();
  }
}
