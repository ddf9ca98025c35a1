// What a review would cover, send and cost, with no call and no key.

import { withinDeadline } from "./deadline.ts";
import { listChanges, type Walk } from "./diff/scope.ts";
import type { Skip } from "./diff/skip.ts";
import { estimate, partsToAsk } from "./model/cost.ts";
import { type Plan, planCalls } from "./model/plan.ts";
import type { Prompt } from "./model/prompt.ts";
import { expectedCalls } from "./model/review-parts.ts";
import { isOffline, lacksProvider } from "./model-choice.ts";
import { type Prepared, prepare, stopsAtSecrets } from "./prepare.ts";
import type { ReviewRequest } from "./request.ts";

const ASSUMED_PROVIDER = "anthropic";

/** What `dry-run --json` prints. */
export interface DryRun {
  readonly schema: 1;
  readonly commits?: Walk;
  readonly kept: readonly { readonly file: string; readonly added: number; readonly removed: number }[];
  readonly dropped: readonly Skip[];
  /** In added lines, and whether they would stop the review. */
  readonly secrets: { readonly count: number; readonly stop: boolean };
  readonly rules: string;
  /** Absent with the provider `none`. */
  readonly calls?: Calls;
}

export interface Calls {
  readonly provider: string;
  readonly model: string;
  /** No provider is set up, so the figures are those of the default one. */
  readonly assumed: boolean;
  readonly parts: number;
  /** Parts that the store would answer; null when it is not consulted. */
  readonly cached_parts: number | null;
  /** Estimates for all the parts, stored or not. */
  readonly input_tokens: number;
  readonly output_tokens: number;
  /** An estimate for what is left to ask; null when the price is unknown. */
  readonly cost_usd: number | null;
  readonly threshold_usd: number;
}

export function dryRun(request: ReviewRequest): Promise<DryRun> {
  return withinDeadline(request, async (timed, config) => {
    const prepared = await prepare(timed, config, await listChanges(timed));
    const plan = planWithoutKey(prepared);
    const { patches, skipped, walk, secrets, rulesFile } = plan ?? prepared;
    const kept = patches.map(({ path, hunks }) => {
      const count = (kind: string): number => hunks.flat().filter((line) => line.kind === kind).length;
      return { file: path, added: count("added"), removed: count("removed") };
    });
    return {
      schema: 1,
      commits: walk,
      kept,
      dropped: skipped,
      secrets: { count: secrets.length, stop: stopsAtSecrets(prepared) },
      rules: rulesFile ?? "built-in",
      calls: plan && (await describeCalls(plan)),
    };
  });
}

/** The first request for each part, byte for byte as a review sends it. */
export function showPrompts(request: ReviewRequest): Promise<Prompt[]> {
  return withinDeadline(request, async (timed, config) => {
    const prepared = await prepare(timed, config, await listChanges(timed));
    if (stopsAtSecrets(prepared))
      timed.onNotice?.("The added lines hold a secret, so this is sent only with --allow-secrets.");
    return planWithoutKey(prepared)?.parts.map(({ prompt }) => prompt) ?? [];
  });
}

function planWithoutKey(prepared: Prepared): Plan | undefined {
  const { request, config } = prepared;
  if (isOffline(request, config)) return undefined;
  return planCalls(prepared, lacksProvider(request, config) ? ASSUMED_PROVIDER : undefined);
}

async function describeCalls(plan: Plan): Promise<Calls> {
  const { choice, parts, memory, config } = plan;
  const [whole, left] = await Promise.all([estimate(plan, parts), estimate(plan, expectedCalls(plan))]);
  return {
    provider: choice.provider,
    model: choice.model,
    assumed: lacksProvider(plan.request, config),
    parts: parts.length,
    cached_parts: memory.replays ? parts.length - partsToAsk(plan).length : null,
    input_tokens: whole.inputTokens,
    output_tokens: whole.outputTokens,
    cost_usd: left.usd ?? null,
    threshold_usd: config.cost.warn_threshold_usd,
  };
}
