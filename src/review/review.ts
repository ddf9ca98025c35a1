// The one review pipeline. The command line, the push hook, MCP, pull requests and the eval harness all call this.
import { buildReport, type Report, type ReportMeta } from "../findings/report.ts";
import { plural } from "../support/text.ts";
import { consult, type PartReview } from "./consult.ts";
import { withinDeadline } from "./deadline.ts";
import { SecretsInChange } from "./errors.ts";
import { findFlakyTests, rerunFlakyTests } from "./flaky-tests.ts";
import { type Placed, withoutRepeats } from "./placed.ts";
import { isOffline, lacksProvider, type Plan, planCalls } from "./plan.ts";
import { type Prepared, prepare, stopsAtSecrets } from "./prepare.ts";
import type { ReviewRequest } from "./request.ts";
import { sieve } from "./sieve.ts";
import { unreviewed } from "./skip.ts";
import { totalSpend } from "./spend.ts";

const NO_MODEL = { provider: "none", model: "none" };

/** What a review came to, before ignore comments and the baseline. */
interface Result {
  /** The change, less what turned out not to be reviewed. */
  readonly covered: Prepared;
  readonly found: readonly Placed[];
  readonly meta: Pick<ReportMeta, "provider" | "model"> & Partial<ReportMeta>;
  readonly content?: string;
}

/** Throws `SecretsInChange` when added lines hold a secret, and a `UserError` when the review cannot run. */
export function review(request: ReviewRequest): Promise<Report> {
  const startedAt = Date.now();
  return withinDeadline(request, async (timed, config) => {
    timed.onProgress?.("Reading the change");
    const prepared = await prepare(timed, config);
    const offline = isOffline(timed, config);
    const stops = stopsAtSecrets(prepared);
    if (stops && !offline) {
      const meta = {
        provider: "builtin",
        model: "secret-scan",
        suppressed: prepared.excused,
        baselined: prepared.baselined,
        ...scopeMeta(prepared),
      };
      throw new SecretsInChange(buildReport(prepared.secrets, meta));
    }
    if (!stops && prepared.secrets.length > 0) {
      timed.onNotice?.(`Going on with ${plural(prepared.secrets.length, "secret")} in the added lines masked.`);
    }

    const flaky = await findFlakyTests(prepared);
    const needsNoModel = offline || (prepared.patches.length === 0 && lacksProvider(prepared));
    const result: Result = needsNoModel
      ? { covered: prepared, found: flaky, meta: NO_MODEL }
      : await askModel(planCalls(prepared), flaky);

    const { findings, suppressed, baselined } = sieve(prepared, result.found);
    const meta: Result["meta"] = {
      ...result.meta,
      ...scopeMeta(result.covered),
      lang: prepared.brief.lang,
      suppressed: suppressed + prepared.excused,
      baselined: baselined + prepared.baselined,
      unverified: findings.filter(({ unverified }) => unverified).length,
    };
    if (stops) throw new SecretsInChange(buildReport([...prepared.secrets, ...findings], meta));
    const final = await rerunFlakyTests(prepared, findings);
    return buildReport(final, { ...meta, latency_ms: Date.now() - startedAt }, result.content);
  });
}

async function askModel(plan: Plan, flaky: readonly Placed[]): Promise<Result> {
  const reviews = await consult(plan);
  // The static findings come first, so that they win over the model's word for the same thing.
  const found = withoutRepeats([...flaky, ...reviews.flatMap((part) => part.found)]);
  const covered = withoutDegraded(plan, reviews);
  plan.memory.index(covered.patches, found);

  const degraded = reviews.flatMap((part) => part.degraded ?? []);
  const spend = totalSpend(reviews);
  const meta: Result["meta"] = {
    provider: plan.choice.provider,
    model: plan.choice.model,
    usage: spend.usage,
    cost_usd: spend.usd,
    cost_unknown: spend.isPriceUnknown,
    cached: spend.replayed > 0 && spend.asked === 0,
    saved_usd: spend.savedUsd,
    retry_count: spend.retries,
    degrade_reason: degraded[0]?.reason,
    refuted: reviews.reduce((sum, part) => sum + part.refuted, 0),
  };
  return { covered, found, meta, content: degraded.map(({ reply }) => reply).join("\n\n") };
}

/** A file that was split counts as reviewed only when every part of it was. */
function withoutDegraded(plan: Plan, reviews: readonly PartReview[]): Plan {
  const lost = new Set(reviews.flatMap(({ degraded, patches }) => (degraded ? patches.map(({ path }) => path) : [])));
  return {
    ...plan,
    patches: plan.patches.filter(({ path }) => !lost.has(path)),
    skipped: [...plan.skipped, ...[...lost].map((path) => unreviewed(path, "no usable reply"))],
  };
}

function scopeMeta({ patches, skipped, walk }: Prepared): Partial<ReportMeta> {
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
