// The summary comment carries the last review, so that a run on a fresh machine need not pay for it again.
import { ALLOWED } from "../config/locations.ts";
import { fingerprint } from "../findings/fingerprint.ts";
import { type Outcome, outcomeOf } from "../findings/outcome.ts";
import { NO_USAGE, type Report } from "../findings/report.ts";
import { hasExpired } from "../policy/acceptance.ts";
import { parseAllowed } from "../policy/allowed.ts";
import type { ReviewRequest } from "../review/request.ts";
import { isUserError } from "../support/errors.ts";
import { VERSION } from "../support/version.ts";
import type { Forge } from "./forge.ts";
import { readSummaryState, type StoredReview } from "./markers.ts";

/** A digest of all that decides what the review finds. `filesDigest` stands for the base's rules and exceptions. */
export function inputsOf(request: ReviewRequest, filesDigest: string): string {
  const { repository, settings, timeoutMs, cache, ...asked } = request;
  const { provider, providers, review, guard, output } = settings.config;
  const models = Object.entries(providers).map(([name, each]) => [name, each?.model]);
  // An exception can end with the day, though no file changes.
  const allowed = settings.project.read(ALLOWED);
  const expired = allowed && parseAllowed(allowed).filter(hasExpired);
  // JSON leaves out the callbacks.
  const parts = [asked, provider, models, review, guard, output.lang, expired];
  return fingerprint(VERSION, filesDigest, JSON.stringify(parts));
}

/** Undefined unless a model was paid for the review and answered all of it. */
export function toStored({ kind, report }: Outcome, inputs: string): StoredReview | undefined {
  const isPaid = kind !== "stopped" && report.meta.provider !== "none";
  return isPaid && !report.meta.degrade_reason ? { inputs, report } : undefined;
}

/** A conversation that cannot be read is no reason not to review. The attempt to post will tell of it. */
export async function replay(forge: Forge, inputs: string): Promise<Outcome | undefined> {
  const conversation = await forge.readConversation().catch((error) => {
    if (!isUserError(error)) throw error;
  });
  const stored = readSummaryState(conversation?.summary?.body)?.review;
  return stored?.inputs === inputs ? outcomeOf(asCached(stored.report)) : undefined;
}

function asCached(report: Report): Report {
  const { cost_usd, saved_usd = 0 } = report.meta;
  const free = { cached: true, usage: NO_USAGE, cost_usd: 0, saved_usd: cost_usd + saved_usd, latency_ms: 0 };
  return { ...report, meta: { ...report.meta, ...free, retry_count: 0 } };
}
