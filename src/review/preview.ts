// What a review would cover, send and cost, with no call and no key.
import type { ContextSent } from "../findings/report.ts";
import type { Walk } from "./diff/scope.ts";
import type { Skip } from "./diff/skip.ts";
import { requestId } from "./external.ts";
import { estimate } from "./model/cost.ts";
import { relatedFiles } from "./model/plan.ts";
import type { Prompt } from "./model/prompt.ts";
import { expectedCalls } from "./model/review-parts.ts";
import { type Calls, hasModel, type Inputs, isOffline, planCalls, readInputs } from "./prepare.ts";
import type { ReviewRequest } from "./request.ts";
import { type Run, withRun } from "./run.ts";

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
  readonly calls?: CallEstimate;
}

export interface CallEstimate {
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
  /** What is sent beside the diff, and the files that it comes from. */
  readonly context: ContextSent & { readonly paths: readonly string[] };
}

export function dryRun(request: ReviewRequest): Promise<DryRun> {
  return withRun(request, async (run) => {
    const inputs = await readInputs(run);
    const calls = isOffline(run) ? undefined : await plan(run, inputs);
    const { patches, skipped, walk } = (calls ?? inputs).change;
    const kept = patches.map(({ path, hunks }) => {
      const count = (kind: string): number => hunks.flat().filter((line) => line.kind === kind).length;
      return { file: path, added: count("added"), removed: count("removed") };
    });
    return {
      schema: 1,
      commits: walk,
      kept,
      dropped: skipped,
      secrets: { count: inputs.secrets.standing.length, stop: inputs.stopsAtSecret },
      rules: inputs.instructions.rulesFile ?? "built-in",
      calls: calls && (await estimateCalls(run, calls)),
    };
  });
}

export interface Prompts {
  /** Names this exact request, for a reply that is handed in. */
  readonly id: string;
  /** The first request for each part, byte for byte as a review sends it. */
  readonly prompts: readonly Prompt[];
  readonly stopsAtSecret: boolean;
}

/** With no provider set up there are prompts all the same, since someone else may answer them. */
export function showPrompts(request: ReviewRequest): Promise<Prompts> {
  return withRun(request, async (run) => {
    const inputs = await readInputs(run);
    const calls = request.provider === "none" ? undefined : await plan(run, inputs);
    const parts = calls?.parts ?? [];
    if (parts.length > 0 && isOffline(run)) run.onNotice("The provider is none, so a review sends this to nobody.");
    const prompts = parts.map(({ prompt }) => calls?.reviewer.explorer?.withGuidance(prompt) ?? prompt);
    return { id: requestId(parts), prompts, stopsAtSecret: inputs.stopsAtSecret };
  });
}

/** A preview stores nothing. */
function plan(run: Run, inputs: Inputs): Promise<Calls> {
  return planCalls({ ...run, writeToStore: () => {} }, inputs, { mayAssume: true });
}

async function estimateCalls(run: Run, { reviewer, parts, context }: Calls): Promise<CallEstimate> {
  const { choice, cache } = reviewer;
  const { reviews, verifications } = await expectedCalls(reviewer, parts);
  const whole = await estimate(choice, run.config, parts);
  const left = await estimate(choice, run.config, [...reviews, ...verifications]);
  return {
    provider: choice.provider,
    model: choice.model,
    assumed: !hasModel(run),
    parts: parts.length,
    cached_parts: cache.replays ? parts.length - reviews.length : null,
    input_tokens: whole.inputTokens,
    output_tokens: whole.outputTokens,
    cost_usd: left.usd ?? null,
    threshold_usd: run.config.cost.warn_threshold_usd,
    context: { ...context, paths: relatedFiles(parts) },
  };
}
