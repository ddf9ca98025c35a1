// The report of a review: its findings, and the counts of all that was decided on the way.
import { countExcused, type ExcusedFinding, type WrittenException } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import { buildReport, type ContextSent, type Report, type ReportMeta } from "../findings/report.ts";
import type { Change } from "./diff/read-change.ts";
import type { PartReview } from "./model/review-parts.ts";
import { totalSpend } from "./model/spend.ts";

export type ReviewedBy = Pick<ReportMeta, "provider" | "model">;

export const NO_MODEL: ReviewedBy = { provider: "none", model: "none" };
export const EXTERNAL: ReviewedBy = { provider: "external", model: "external" };
export const SECRET_SCAN: ReviewedBy = { provider: "builtin", model: "secret-scan" };

interface Facts {
  readonly by: ReviewedBy;
  readonly change: Change;
  readonly parts: readonly PartReview[];
  readonly context?: ContextSent;
  readonly excused: readonly ExcusedFinding[];
  readonly addedExceptions: readonly WrittenException[];
  readonly lang: string;
  readonly startedAt: number;
}

export function reviewReport(
  findings: readonly Finding[],
  { by, change, parts, context, excused, addedExceptions, lang, startedAt }: Facts,
): Report {
  const degraded = parts.flatMap((part) => part.degraded ?? []);
  const spend = totalSpend(parts);
  const meta = {
    provider: by.provider,
    model: by.model,
    lang,
    usage: spend.usage,
    cost_usd: spend.usd,
    cost_unknown: spend.isPriceUnknown,
    latency_ms: Date.now() - startedAt,
    cached: spend.replayed > 0 && spend.asked === 0,
    saved_usd: spend.savedUsd,
    retry_count: spend.retries,
    degrade_reason: degraded[0]?.reason,
    refuted: parts.reduce((sum, { refuted }) => sum + refuted, 0),
    unverified: findings.filter(({ unverified }) => unverified).length,
    ...countExcused(excused),
    ...coverageOf(change),
    context,
  };
  return {
    ...buildReport(findings, meta, degraded.map(({ reply }) => reply).join("\n\n")),
    ...(excused.length > 0 && { excused: [...excused] }),
    ...(addedExceptions.length > 0 && { added_exceptions: [...addedExceptions] }),
  };
}

function coverageOf({ patches, skipped, walk }: Change): Partial<ReportMeta> {
  // What the user's own path flags left out is no news to them.
  const named = skipped.filter(({ layer }) => layer !== "path filters");
  const distinct = [...new Map(named.map(({ file, reason }) => [`${file}\0${reason}`, { file, reason }])).values()];
  return {
    filtered_commits: walk?.matched,
    walk_truncated: walk?.truncated,
    truncated: skipped.some(({ layer }) => layer === "not reviewed"),
    coverage: {
      files: new Set(patches.map(({ path }) => path)).size,
      ...(walk && { commits: walk.matched }),
      ...(distinct.length > 0 && { skipped: distinct }),
    },
  };
}
