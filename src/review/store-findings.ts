// Records a review for the hooks: which changes it covers, what it found, and which earlier findings it answers.
// See adr/0004.
import type { Config } from "../config/config.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import type { DiffChange } from "../git/user-diff.ts";
import { anchorAt, type Code, codeOf } from "../store/anchors.ts";
import { changeId, type FileVersion, startOf, versionAfter } from "../store/file-reviews.ts";
import { flaggedReviews, reviewsOfVanishedFiles } from "../store/flagged.ts";
import { type Followed, followInto } from "../store/follow-findings.ts";
import { replyKey } from "../store/replies.ts";
import { isAboutRemovedCode, type RelatedAnchor, type StoredFinding, track } from "../store/stored-finding.ts";
import { StoreUpdate } from "../store/update.ts";
import { enforceSizeCap } from "../store/upkeep.ts";
import { groupBy } from "../support/group-by.ts";
import { causeOf, showsAsAdded, showsCause, showsWholeChange } from "./changed-lines.ts";
import type { FilePatch } from "./diff/patch.ts";
import type { Change } from "./diff/read-change.ts";
import type { LocatedFinding } from "./located-finding.ts";
import type { PartReview } from "./model/review-parts.ts";
import type { ReviewedBy } from "./review-report.ts";
import { readRules } from "./rules-file.ts";
import type { Run } from "./run.ts";

/** A finished review, before any finding is excused. */
export interface ReviewToStore {
  /** The provider is `external` for a reply that the author's own agent handed in. */
  readonly by: ReviewedBy;
  readonly parts: readonly PartReview[];
  /** The files for which every part got an answer. */
  readonly change: Change;
  readonly findings: readonly LocatedFinding[];
}

interface ReviewedFile {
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

/** Stands for a model and its rules. Review on push asks again when either has changed. */
export function reviewerId({ provider, model }: ReviewedBy, config: Config, project: ProjectFiles): string {
  // Two servers may give one name to different models.
  const server = Object.entries(config.providers).find(([name]) => name === provider)?.[1].base_url ?? "";
  return replyKey(provider, model, server, readRules(project).text).slice(0, 16);
}

export async function storeFindings(run: Run, review: ReviewToStore): Promise<void> {
  if (!run.config.cache.enabled || run.request.cache === "off") return;
  // A store that cannot be read is reported like one that cannot be written.
  const update = await planUpdate(run, review).catch((error: unknown) => ({
    write: () => {
      throw error;
    },
  }));
  run.writeToStore(() => {
    update.write();
    if (review.parts.some(({ spend }) => spend.asked > 0)) enforceSizeCap(run.repository, run.config.cache);
  });
}

async function planUpdate(run: Run, review: ReviewToStore): Promise<StoreUpdate> {
  const { repository, config, project, request } = run;
  const update = new StoreUpdate(repository);
  const files = reviewedFiles(review);
  if (files.length === 0) return update;
  const isExternal = review.by.provider === "external";
  const isPush = request.scope?.kind === "changes";

  // Earlier findings first, so that in a walk over commits no commit answers what this review found in another.
  const vanished = await reviewsOfVanishedFiles(repository);
  for (const file of files) {
    const flagged = await flaggedReviews(repository, file.change);
    const earlier = followInto(file.change, file.change.newBlob ? file.code : undefined, flagged, vanished);
    const answerable = earlier.filter(({ stored }) => !isExternal || stored.tracking?.external);
    for (const followed of answerable) answer(update, file, followed, isPush);
    if (!isExternal) update.stopFollowingOldest(flagged, earlier);
  }

  const reviewer = reviewerId(review.by, config, project);
  for (const file of files) {
    const { change, version, isWhole } = file;
    const findings = file.findings.map((each) => toStored(file, each, files, isExternal));
    const coverage = isWhole && !isExternal ? { start: startOf(change), reviewer } : undefined;
    for (const blob of new Set([version.blob, change.verbatimBlob ?? version.blob])) {
      update.add({ path: version.path, blob }, findings, coverage);
    }
  }
  return update;
}

function reviewedFiles({ change: { patches, unmasked }, parts, findings }: ReviewToStore): ReviewedFile[] {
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

function answer(update: StoreUpdate, file: ReviewedFile, earlier: Followed, isPush: boolean): void {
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

function toStored(
  { patch, code, change, version }: ReviewedFile,
  { finding }: LocatedFinding,
  files: readonly ReviewedFile[],
  isExternal: boolean,
): StoredFinding {
  const { digests, range } = causeOf(patch, finding, isAboutRemovedCode(finding, code));
  const related = finding.related?.flatMap(({ file, line }): RelatedAnchor[] => {
    const other = files.find((each) => each.change.path === file && each.patch.commit === patch.commit);
    if (!other) return [];
    return [{ file, anchor: anchorAt(other.code, { first: line, last: line }), unstaged: other.change.onDisk }];
  });
  // A finding whose quote is nowhere in the diff has no changed line. It takes the same change to answer it.
  const cause = digests.length > 0 ? digests : [changeId(startOf(change), version.blob)];
  return {
    ...finding,
    tracking: { ...track(finding, code, range), cause, related, external: isExternal || undefined },
  };
}
