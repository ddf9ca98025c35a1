// The stored findings that a changed file still holds. The hooks enforce these, and a new review may clear them.
import type { FileChange } from "../git/changes.ts";
import type { Code } from "./anchors.ts";
import { versionAfter } from "./file-reviews.ts";
import type { Flagged } from "./flagged.ts";
import { follow, type Position, type StoredFinding } from "./stored-finding.ts";

export interface Followed {
  readonly stored: StoredFinding;
  /** The review that holds it. */
  readonly source: Flagged;
  readonly position: Position;
}

/**
 * Follows findings into the new version of a file, which has no `code` if it was deleted. `flagged` are the file's own
 * reviews, and `vanished` those of files that it may have been renamed from.
 */
export function followInto(
  change: FileChange,
  code: Code | undefined,
  flagged: readonly Flagged[],
  vanished: readonly Flagged[],
): Followed[] {
  const version = versionAfter(change);
  const followAll = (source: Flagged): Followed[] =>
    source.review.findings.flatMap((stored) => {
      const { line, line_end, tracking } = stored;
      const isSameVersion = source.blob === version?.blob && source.review.path === version.path;
      const position: Position | undefined = isSameVersion
        ? { state: "applies", line, line_end }
        : tracking && follow(stored, tracking, code);
      return position ? [{ stored, source, position }] : [];
    });
  // Where git sees no rename, nothing less than the same code in the same surroundings shows one.
  const moved = vanished
    .filter(({ review }) => review.path !== change.path && review.path !== change.oldPath)
    .flatMap(followAll)
    .filter(({ stored, position }) => position.state === "applies" && !stored.tracking?.removed);
  return [...flagged.flatMap(followAll), ...moved];
}
