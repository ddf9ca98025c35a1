// Gathers what each part of a change is sent with: the author's intent, related code, and a view to look more up in.
import { readEntry, writeEntry } from "../../store/entry-files.ts";
import { replyKey } from "../../store/replies.ts";
import { groupBy } from "../../support/group-by.ts";
import { VERSION } from "../../support/version.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { Change, FileFilter } from "../diff/read-change.ts";
import { readPatches } from "../diff/read-patches.ts";
import { renderDiff } from "../diff/render.ts";
import type { Listing } from "../diff/scope.ts";
import { isSkip } from "../diff/skip.ts";
import type { Run } from "../run.ts";
import { readIntent, renderIntent } from "./intent.ts";
import { editedLines } from "./names.ts";
import { openView } from "./open-view.ts";
import { fitting, type Passage, renderPassages } from "./passages.ts";
import { findRelated, type OtherEdits, type Search } from "./related.ts";
import type { View } from "./view.ts";

/** What a prompt holds beside the diff. All of it is masked. */
export interface Background {
  readonly intent: string;
  readonly related: string;
  /** The files that `related` quotes. */
  readonly files: readonly string[];
}

export interface PartContext {
  readonly patches: readonly FilePatch[];
  readonly view: View;
  /** The best background that fits in so many bytes. It reads nothing, so it can be asked again for less. */
  readonly within: (bytes: number) => Background;
}

/** A change, and what it was read from. */
export interface Origin {
  readonly listing: Listing;
  readonly filter: FileFilter;
  readonly change: Change;
}

const LONGEST_INTENT_BYTES = 8000;
const MOST_OTHER_FILES = 100;

/**
 * The context of each part, with at most `bytes` of related code. With `isDiffAlone`, that is only the rest of an
 * outgoing change, and there is no intent.
 */
export async function gatherContext(
  run: Run,
  { listing, filter, change }: Origin,
  parts: readonly (readonly FilePatch[])[],
  { bytes, isDiffAlone }: { bytes: number; isDiffAlone: boolean },
): Promise<PartContext[]> {
  run.onProgress("Reading related code");
  const otherEdits = await editsBeside(run, listing, filter);
  const contexts: PartContext[] = [];
  // A part of a commit walk is read against the newest of its commits.
  for (const [commit, group] of groupBy(parts, (patches) => patches.at(-1)?.commit?.id)) {
    const view = commit
      ? await openView(run, { tip: commit }, [], filter)
      : await openView(run, listing.tree, change.patches, filter);
    const search = { parts: group.map((patches) => (isDiffAlone || bytes === 0 ? [] : patches)), otherEdits, bytes };
    const found = await findOrRecall(run, change, view, search);
    for (const [index, patches] of group.entries()) {
      const revisions = commit ? [...new Set(patches.flatMap((patch) => patch.commit?.id ?? []))] : listing.revisions;
      const intent = isDiffAlone ? [] : await readIntent(run, revisions ?? []);
      contexts.push({ patches, view, within: (most) => backgroundWithin(most, intent, found[index] ?? []) });
    }
  }
  return contexts;
}

function backgroundWithin(bytes: number, paragraphs: readonly string[], passages: readonly Passage[]): Background {
  const intent = renderIntent(paragraphs, Math.min(LONGEST_INTENT_BYTES, bytes / 2));
  const chosen = fitting(passages, bytes - Buffer.byteLength(intent));
  return { intent, related: renderPassages(chosen), files: [...new Set(chosen.map(({ path }) => path))] };
}

/**
 * A stored reply is found by its prompt, so a replay needs the related code again. Searching takes most of a replay's
 * time, so the latest results are kept, under a hash of all that shaped them.
 */
async function findOrRecall(run: Run, change: Change, view: View, search: Search): Promise<Passage[][]> {
  const { repository, config, request } = run;
  const versions = change.patches.map((patch) => patch.change ?? patch.before);
  const shaping = [VERSION, config.guard.secret_patterns, versions, search.bytes, [...search.otherEdits]];
  const key = replyKey(view.contentKey(), JSON.stringify(shaping), ...search.parts.map(renderDiff));
  // One digit of the key names the entry, so that there are never more than sixteen.
  const name = key.slice(0, 1);
  const replays = config.cache.enabled && request.cache === undefined;
  const stored = replays ? readEntry<{ key: string; found: Passage[][] }>(repository, "related", name) : undefined;
  if (stored?.key === key) return stored.found;
  const found = await findRelated(view, search);
  if (found.flat().length > 0) run.writeToStore(() => writeEntry(repository, "related", name, { key, found }));
  return found;
}

/** Only the numbers of the lines are kept. Their text is read through the view. */
async function editsBeside(
  { repository }: Run,
  { alsoChanged = [] }: Listing,
  filter: FileFilter,
): Promise<OtherEdits> {
  const changes = alsoChanged.filter(({ path }) => !filter.whyIgnored(path)).slice(0, MOST_OTHER_FILES);
  const patches = (await readPatches(repository, { changes })).filter((item): item is FilePatch => !isSkip(item));
  return new Map(patches.map((patch) => [patch.path, editedLines(patch)]));
}
