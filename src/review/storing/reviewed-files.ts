// A finished review, file by file.
import type { DiffChange } from "../../git/user-diff.ts";
import { type Code, codeOf } from "../../store/anchors.ts";
import { type FileVersion, versionAfter } from "../../store/file-reviews.ts";
import { groupBy } from "../../support/group-by.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { Change } from "../diff/read-change.ts";
import type { LocatedFinding } from "../located-finding.ts";
import type { PartReview } from "../model/review-parts.ts";
import type { ReviewedBy } from "../review-report.ts";
import { showsWholeChange } from "./changed-lines.ts";

/** A finished review, before any finding is excused. */
export interface ReviewToStore {
  /** The provider is `external` for a reply that the author's own agent handed in. */
  readonly by: ReviewedBy;
  readonly parts: readonly PartReview[];
  /** The files for which every part got an answer. */
  readonly change: Change;
  readonly findings: readonly LocatedFinding[];
}

export interface ReviewedFile {
  /** Unmasked, so only digests of its lines may be stored. */
  readonly patch: FilePatch;
  readonly change: DiffChange;
  readonly version: FileVersion;
  readonly code: Code;
  readonly findings: readonly LocatedFinding[];
  /** The model was shown every changed line. */
  readonly isWhole: boolean;
  /** The answer came from the store, so it may be older than the findings that are there. */
  readonly isReplayed: boolean;
}

export function reviewedFiles({ change: { patches, unmasked }, parts, findings }: ReviewToStore): ReviewedFile[] {
  // A finding may be placed in a piece of a patch, which shares its `change`.
  const found = groupBy(findings, ({ patch }) => patch?.change);
  const replayedParts = parts.filter(({ spend }) => spend.asked === 0 && spend.replayed > 0);
  const replayed = new Set(replayedParts.flatMap((part) => part.patches.map(({ change }) => change)));
  return patches.flatMap((masked) => {
    const patch = unmasked.get(masked);
    const { change } = masked;
    // An entry names its path, so a path that had to be masked gets none.
    const version = change?.path === masked.path && versionAfter(change);
    if (!patch || !change || !version) return [];
    const facts = { code: codeOf(patch.after), isWhole: showsWholeChange(patch), isReplayed: replayed.has(change) };
    return [{ patch, change, version, findings: found.get(change) ?? [], ...facts }];
  });
}
