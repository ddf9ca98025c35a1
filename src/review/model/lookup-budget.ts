// The bounds on one conversation with tools: look-ups, the model's window, money and time.
// Each is reached early enough to leave room for the final answer.
import { priceOf } from "../../providers/prices.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import { groupDigits } from "../../support/text.ts";
import type { Run } from "../run.ts";
import type { Paid } from "./conversation.ts";

/** A result with less room than this would hold too few lines to help. */
const SMALLEST_RESULT_TOKENS = 200;
/** Of the time that a conversation has at its start, this much is kept for the answer, which is the longest turn. */
const SHARE_FOR_ANSWER = 1 / 3;

export class LookupBudget {
  readonly #run: Run;
  readonly #choice: ModelChoice;
  readonly #allowedUsd: number;
  #lookups = 0;
  #turns = 0;
  #tokens: number;
  #tokensSent: number;
  #spentUsd = 0;
  #nextTurnUsd = 0;
  #turnStartedAt = Date.now();
  #keptMs: number;

  /** `tokens` is the size of the first request. */
  constructor(run: Run, choice: ModelChoice, questions: number, tokens: number) {
    this.#run = run;
    this.#choice = choice;
    this.#allowedUsd = run.request.ignoresCost
      ? Number.POSITIVE_INFINITY
      : run.config.cost.warn_threshold_usd / questions;
    this.#tokens = tokens;
    this.#tokensSent = tokens;
    this.#keptMs = (run.endsAt - Date.now()) * SHARE_FOR_ANSWER;
  }

  get tokensLeft(): number {
    return this.#choice.contextWindow - this.#choice.maxOutputTokens - this.#tokens;
  }

  /** False when there is no look-up left, or no room for its result. */
  takeLookup(): boolean {
    const isAllowed = this.#lookups < this.#run.config.review.max_lookups && this.tokensLeft >= SMALLEST_RESULT_TOKENS;
    if (isAllowed) this.#lookups += 1;
    return isAllowed;
  }

  countResult(tokens: number): void {
    this.#tokens += tokens;
  }

  /** Counts a reply whose calls have been answered. The next turn is taken to be like it, on a longer prompt. */
  async countTurn({ usage, usd }: Paid): Promise<void> {
    this.#turns += 1;
    this.#tokens += usage.output_tokens;
    this.#spentUsd += usd;
    const isCached = usage.cached_input_tokens > 0 || usage.cache_write_input_tokens !== undefined;
    const next = {
      input_tokens: usage.input_tokens + this.#tokens - this.#tokensSent,
      cached_input_tokens: isCached ? usage.input_tokens : 0,
      output_tokens: usage.output_tokens,
    };
    this.#tokensSent = this.#tokens;
    this.#nextTurnUsd = (await priceOf(this.#choice, next, this.#run.config)) ?? 0;
    this.#keptMs = Math.max(this.#keptMs, 2 * (Date.now() - this.#turnStartedAt));
    this.#turnStartedAt = Date.now();
  }

  /** The bound that forbids another round of look-ups, as the end of a sentence. A round takes two more turns. */
  reachedBound(): string | undefined {
    const { config, endsAt } = this.#run;
    // A paused turn has no calls, and must not go on for ever either.
    if (Math.max(this.#lookups, this.#turns) >= config.review.max_lookups) {
      return `at review.max_lookups (${config.review.max_lookups})`;
    }
    if (this.tokensLeft < SMALLEST_RESULT_TOKENS) {
      return `to fit in the model's ${groupDigits(this.#choice.contextWindow)} tokens`;
    }
    if (this.#spentUsd + 2 * this.#nextTurnUsd > this.#allowedUsd) return "to stay under cost.warn_threshold_usd";
    return endsAt - Date.now() < this.#keptMs ? "to leave time for the answer before the timeout" : undefined;
  }
}
