// What a review does to the findings that earlier reviews stored for the same file.
import { changeId, startOf } from "../../store/file-reviews.ts";
import type { Followed } from "../../store/follow-findings.ts";
import type { StoreUpdate } from "../../store/update.ts";
import type { LocatedFinding } from "../located-finding.ts";
import { showsAsAdded, showsCause } from "./changed-lines.ts";
import type { ReviewedFile } from "./reviewed-files.ts";

/** If the model still sees the defect, its new finding takes the place of the one that is cleared here. */
export function answerFinding(update: StoreUpdate, file: ReviewedFile, earlier: Followed, isPush: boolean): void {
  if (isConfirmedAfterRename(file, earlier)) return;
  const isShown = wasShown(file, earlier);
  const isUntouched = earlier.position.state === "applies";
  const mayBeStale = !isUntouched || earlier.stored.tracking?.related !== undefined;
  if (isShown && isUntouched && !file.isReplayed) update.clear(earlier);
  // A push asks again because of a stale finding, so its answer is the last word even on lines that were pushed before.
  else if (mayBeStale && (isShown || isPush)) update.supersede(earlier);
}

/** The new finding is stored under the new name. The earlier one has to stay, for commits that have the old name. */
function isConfirmedAfterRename({ change, findings }: ReviewedFile, { stored, position }: Followed): boolean {
  const isSame = ({ finding: { line, rule_id, severity } }: LocatedFinding): boolean =>
    line === position.line && rule_id === stored.rule_id && severity === stored.severity;
  return stored.file !== change.path && position.state === "applies" && findings.some(isSame);
}

/** Whether this review was shown the lines of an earlier finding as changed. */
function wasShown({ patch, change, version, isWhole }: ReviewedFile, { stored, position }: Followed): boolean {
  const { cause = [], removed } = stored.tracking ?? {};
  if (isWhole && cause.includes(changeId(startOf(change), version.blob))) return true;
  return showsCause(patch, position, cause) || (!removed && showsAsAdded(patch, position));
}
