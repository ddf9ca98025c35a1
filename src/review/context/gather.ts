// Gathers what each part of a change is sent with: the author's intent, related code, and a view to look more up in.
import { groupBy } from "../../support/group-by.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { Change, FileFilter } from "../diff/read-change.ts";
import { readPatches } from "../diff/read-patches.ts";
import type { Listing } from "../diff/scope.ts";
import { isSkip } from "../diff/skip.ts";
import type { Run } from "../run.ts";
import { readIntent, renderIntent } from "./intent.ts";
import { editedLines } from "./names.ts";
import { openView } from "./open-view.ts";
import { findRelated, type OtherEdits } from "./related.ts";
import type { View } from "./view.ts";

/** What a prompt holds beside the diff. All of it is masked. */
export interface Background {
  readonly intent: string;
  readonly related: string;
  /** The files that `related` quotes. */
  readonly files: readonly string[];
}

export interface PartContext {
  readonly view: View;
  /** The best background that fits in so many bytes. It reads nothing, so it can be asked again for less. */
  readonly within: (bytes: number) => Background;
}

/** What a change was read from. */
export interface Origin {
  readonly listing: Listing;
  readonly filter: FileFilter;
  readonly change: Change;
}

const LONGEST_INTENT_BYTES = 8000;

/**
 * One context for each part, with at most `relatedBytes` of related code. With `searches` off, that is only the rest
 * of an outgoing change.
 */
export async function gatherContext(
  run: Run,
  { listing, filter, change }: Origin,
  parts: readonly (readonly FilePatch[])[],
  { relatedBytes, searches }: { relatedBytes: number; searches: boolean },
): Promise<PartContext[]> {
  run.onProgress("Reading related code");
  const otherEdits = await editsBeside(run, listing, filter);
  const contexts = new Map<readonly FilePatch[], PartContext>();
  // A part of a commit walk is read against the newest of its commits.
  for (const [commit, group] of groupBy(parts, (patches) => patches.at(-1)?.commit?.id)) {
    const view = commit
      ? await openView(run, { tip: commit }, [], filter)
      : await openView(run, listing.tree, change.patches, filter);
    for (const [patches, related] of await findRelated(view, group, {
      otherEdits,
      searches: searches && relatedBytes > 0,
    })) {
      const revisions = commit ? [...new Set(patches.flatMap((patch) => patch.commit?.id ?? []))] : listing.revisions;
      const paragraphs = searches ? await readIntent(run, revisions ?? []) : [];
      const within = (bytes: number): Background => {
        const intent = renderIntent(paragraphs, Math.min(LONGEST_INTENT_BYTES, bytes / 2));
        return { intent, ...related(Math.min(relatedBytes, bytes - Buffer.byteLength(intent))) };
      };
      contexts.set(patches, { view, within });
    }
  }
  return parts.flatMap((patches) => contexts.get(patches) ?? []);
}

/** Only the numbers of the lines are kept. Their text is read through the view. */
async function editsBeside(
  { repository }: Run,
  { alsoChanged = [] }: Listing,
  filter: FileFilter,
): Promise<OtherEdits> {
  const changes = alsoChanged.filter(({ path }) => !filter.whyIgnored(path));
  const patches = (await readPatches(repository, { changes })).filter((item): item is FilePatch => !isSkip(item));
  return new Map(patches.map((patch) => [patch.path, editedLines(patch)]));
}
