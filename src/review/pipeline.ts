// A review from its list of files to its report: screen, check offline, ask the model, store, sift.
import type { Config } from "../config/config.ts";
import { buildReport, type Report, type ReportMeta } from "../findings/report.ts";
import type { TestRunner } from "../flaky/rerun.ts";
import type { Sifted } from "../policy/sift.ts";
import { plural } from "../support/text.ts";
import type { Listing } from "./diff/scope.ts";
import { unreviewed } from "./diff/skip.ts";
import { SecretsInChange } from "./errors.ts";
import { findFlakyTests, rerunFlakyTests } from "./flaky-tests.ts";
import type { Trace } from "./latest.ts";
import { type Plan, planCalls } from "./model/plan.ts";
import { type PartReview, reviewParts } from "./model/review-parts.ts";
import { totalSpend } from "./model/spend.ts";
import { isOffline, lacksProvider } from "./model-choice.ts";
import { type Placed, withoutRepeats } from "./placed.ts";
import { type Prepared, prepare, stopsAtSecrets } from "./prepare.ts";
import type { ReviewRequest } from "./request.ts";
import { sieve } from "./sieve.ts";

const NO_MODEL = { provider: "none", model: "none" };
const SECRET_SCAN = { provider: "builtin", model: "secret-scan" };

/** What a review came to, before ignore comments and the baseline. */
interface Result {
  /** The change, less what turned out not to be reviewed. */
  readonly covered: Prepared;
  readonly found: readonly Placed[];
  readonly meta: Pick<ReportMeta, "provider" | "model"> & Partial<ReportMeta>;
  readonly content?: string;
  /** Set when the store holds all of it. */
  readonly trace?: Trace;
}

export async function runPipeline(
  request: ReviewRequest,
  config: Config,
  listing: Listing,
  runner: TestRunner | undefined,
): Promise<{ report: Report; trace: Trace | undefined }> {
  const prepared = await prepare(request, config, listing);
  const { secrets } = prepared;
  const offline = isOffline(request, config);
  const stops = stopsAtSecrets(prepared);
  if (stops && !offline) throw new SecretsInChange(buildReport(secrets, { ...SECRET_SCAN, ...scopeMeta(prepared) }));
  if (!stops && secrets.length > 0) {
    request.onNotice?.(`Going on with ${plural(secrets.length, "secret")} in the added lines masked.`);
  }

  const flaky = await findFlakyTests(prepared);
  const needsNoModel = offline || (prepared.patches.length === 0 && lacksProvider(request, config));
  const result: Result = needsNoModel
    ? { covered: prepared, found: flaky, meta: NO_MODEL }
    : await askModel(planCalls(prepared), flaky);

  const sifted = sieve(prepared, result.found);
  const meta: Result["meta"] = {
    ...result.meta,
    ...scopeMeta(result.covered, sifted),
    unverified: sifted.findings.filter(({ unverified }) => unverified).length,
  };
  if (stops) throw new SecretsInChange(buildReport([...secrets, ...sifted.findings], meta));
  const findings = runner ? await rerunFlakyTests(runner, prepared, sifted.findings) : sifted.findings;
  // A review that went past secrets has to say so every time.
  return { report: buildReport(findings, meta, result.content), trace: secrets.length > 0 ? undefined : result.trace };
}

async function askModel(plan: Plan, flaky: readonly Placed[]): Promise<Result> {
  const reviews = await reviewParts(plan);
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
  const isAllStored = spend.asked + spend.replayed > 0 && spend.unanswered === 0;
  const content = degraded.map(({ reply }) => reply).join("\n\n");
  return { covered, found, meta, content, trace: isAllStored ? plan.memory.trace : undefined };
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

function scopeMeta(prepared: Prepared, sifted?: Sifted): Partial<ReportMeta> {
  const { patches, skipped, walk } = prepared;
  // What the user's own path flags left out is no news to them.
  const named = skipped.filter(({ layer }) => layer !== "path filters");
  const distinct = [...new Map(named.map(({ file, reason }) => [`${file}\0${reason}`, { file, reason }])).values()];
  return {
    lang: prepared.brief.lang,
    suppressed: prepared.excused + (sifted?.suppressed ?? 0),
    baselined: prepared.baselined + (sifted?.baselined ?? 0),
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
