// What the calls of a review will cost, and the check before they are made.
import { isClient } from "../../config/provider-names.ts";
import type { Usage } from "../../findings/report.ts";
import { priceOf } from "../../providers/prices.ts";
import type { ModelChoice, ModelConfig } from "../../providers/provider.ts";
import { dollars } from "../../report/view.ts";
import { UserError } from "../../support/errors.ts";
import type { Run } from "../run.ts";
import type { Part } from "./plan.ts";
import { promptTokens } from "./prompt.ts";

/** An allowance for thinking and a few findings. Only the call itself tells how long a reply is. */
const ASSUMED_REPLY_TOKENS = 2000;

export interface Estimate {
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Undefined when the model's price is not known. */
  readonly usd: number | undefined;
}

/** A verification reads the same diff again, so it is taken to cost as much as the review. */
export async function estimate(choice: ModelChoice, config: ModelConfig, calls: readonly Part[]): Promise<Estimate> {
  const usages = calls.map(
    ({ prompt }): Usage => ({
      input_tokens: promptTokens(prompt),
      output_tokens: Math.min(ASSUMED_REPLY_TOKENS, choice.maxOutputTokens),
      cached_input_tokens: 0,
    }),
  );
  // Call by call, since some vendors charge more for a long prompt.
  const prices = await Promise.all(usages.map((usage) => priceOf(choice, usage, config)));
  const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
  return {
    inputTokens: sum(usages.map((usage) => usage.input_tokens)),
    outputTokens: sum(usages.map((usage) => usage.output_tokens)),
    usd: prices.every((price) => price !== undefined) ? sum(prices) : undefined,
  };
}

export async function checkCost(
  { config, request, onNotice }: Run,
  choice: ModelChoice,
  calls: readonly Part[],
): Promise<void> {
  if (calls.length === 0) return;
  const { usd } = await estimate(choice, config, calls);
  if (usd === undefined) {
    // What a client's use costs is between the user and its vendor.
    if (isClient(choice.provider)) return;
    onNotice(
      `The price of ${choice.model} is unknown, so the cost was not checked. providers.${choice.provider}.pricing can state it.`,
    );
    return;
  }
  const threshold = config.cost.warn_threshold_usd;
  if (usd <= threshold) return;
  const warning = `This review would cost about ${dollars(usd)}, above the threshold of ${dollars(threshold)}.`;
  if (await request.approveCost?.(`${warning} Go on?`)) return;
  throw new UserError(`${warning} Nothing was sent.`, {
    hint: "Narrow it (`commitbrief dry-run` shows what it covers), raise cost.warn_threshold_usd, or pass --no-cost-check to `commitbrief review`.",
  });
}
