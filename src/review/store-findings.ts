// Records for the hooks what a review found in each file, be it nothing.
import type { Repository } from "../git/repository.ts";
import { writeFileReview } from "../store/file-reviews.ts";
import { storedAs } from "../store/stored-as.ts";
import { findingsByPatch } from "./carry-forward.ts";
import type { FilePatch } from "./diff/patch.ts";
import type { LocatedFinding } from "./located-finding.ts";

/** A finished review, before any finding is excused. */
export interface ReviewToStore {
  /** `provider` is `external` for a reply that was handed in. */
  readonly reviewer: { readonly provider: string; readonly model: string };
  /** The team's rules as the model read them. */
  readonly rules: string;
  /** The files that the model was shown in full. */
  readonly patches: readonly FilePatch[];
  readonly findings: readonly LocatedFinding[];
}

export function storeFindings(repository: Repository, { patches, findings }: ReviewToStore): void {
  for (const [{ path, change }, found] of findingsByPatch(patches, findings)) {
    // An entry names its path, so a path that had to be masked gets none.
    const entry = change?.path === path ? storedAs(change) : undefined;
    if (!entry) continue;
    for (const newBlob of new Set([entry.newBlob, change?.verbatimBlob ?? entry.newBlob])) {
      writeFileReview(repository, { ...entry, newBlob }, found);
    }
  }
}
