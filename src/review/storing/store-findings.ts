// Records a review for the hooks: which changes it covers, what it found, and which earlier findings it answers.
// See adr/0004.
import type { Config } from "../../config/config.ts";
import type { ProjectFiles } from "../../config/project-files.ts";
import { startOf } from "../../store/file-reviews.ts";
import { flaggedReviews, reviewsOfVanishedFiles } from "../../store/flagged.ts";
import { followInto } from "../../store/follow-findings.ts";
import { replyKey } from "../../store/replies.ts";
import { SourceReader } from "../../store/source-reader.ts";
import { StoreUpdate } from "../../store/update.ts";
import { enforceSizeCap } from "../../store/upkeep.ts";
import type { ReviewedBy } from "../review-report.ts";
import { readRules } from "../rules-file.ts";
import type { Run } from "../run.ts";
import { answerFinding } from "./earlier-findings.ts";
import { trackFindings } from "./new-findings.ts";
import { type ReviewToStore, reviewedFiles } from "./reviewed-files.ts";

/** Stands for a model and its rules. Review on push asks again when either has changed. */
export function reviewerId({ provider, model }: ReviewedBy, config: Config, project: ProjectFiles): string {
  // Two servers may give one name to different models.
  const server = Object.entries(config.providers).find(([name]) => name === provider)?.[1].base_url ?? "";
  return replyKey(provider, model, server, readRules(project).text).slice(0, 16);
}

export async function storeFindings(run: Run, review: ReviewToStore): Promise<void> {
  if (!run.config.cache.enabled || run.request.cache === "off") return;
  const reader = new SourceReader(run.repository);
  const [planned] = await Promise.allSettled([planUpdate(run, review, reader)]);
  reader.close();
  run.writeToStore(() => {
    // A store that cannot be read is reported like one that cannot be written.
    if (planned.status === "rejected") throw planned.reason;
    planned.value.write();
    if (review.parts.some(({ spend }) => spend.asked > 0)) enforceSizeCap(run.repository, run.config.cache);
  });
}

async function planUpdate(run: Run, review: ReviewToStore, reader: SourceReader): Promise<StoreUpdate> {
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
    for (const followed of answerable) answerFinding(update, file, followed, isPush);
    if (!isExternal) update.stopFollowingOldest(flagged, earlier);
  }

  const reviewer = reviewerId(review.by, config, project);
  for (const file of files) {
    const { change, version, isWhole } = file;
    const findings = await trackFindings(file, files, reader, isExternal);
    const coverage = isWhole && !isExternal ? { start: startOf(change), reviewer } : undefined;
    for (const blob of new Set([version.blob, change.verbatimBlob ?? version.blob])) {
      update.add({ path: version.path, blob }, findings, coverage);
    }
  }
  return update;
}
