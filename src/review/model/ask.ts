// One question to the model: answered from the store where possible, and otherwise asked, repaired and stored.
import type { Mask } from "../../leaks/masker.ts";
import { priceOf } from "../../providers/prices.ts";
import type { ModelChoice, ModelConfig, Provider } from "../../providers/provider.ts";
import type { Prompt } from "./prompt.ts";
import { askWithRepair, type Conversation, type ReadReply, type ReplyResult } from "./recover.ts";
import type { ReplyCache } from "./reply-cache.ts";
import { NO_SPEND, type Spend } from "./spend.ts";

export interface Answer<Value> {
  readonly result: ReplyResult<Value>;
  readonly spend: Spend;
}

export type Ask = <Value>(prompt: Prompt, read: ReadReply<Value>) => Promise<Answer<Value>>;

export interface AskOptions {
  readonly choice: ModelChoice;
  /** For the prices. */
  readonly config: ModelConfig;
  readonly cache: ReplyCache;
  /** Called at most once, and only when a question needs the model, so that a replay needs no key and loads no SDK. */
  readonly connect: () => Promise<Provider>;
  readonly mask: Mask;
  readonly signal: AbortSignal;
  readonly onNotice: (message: string) => void;
}

export function createAsk({ choice, config, cache, connect, mask, signal, onNotice }: AskOptions): Ask {
  let provider: Promise<Provider> | undefined;
  const complete: Conversation["complete"] = async (prompt, maxOutputTokens) => {
    provider ??= connect();
    return (await provider).complete({ ...prompt, maxOutputTokens, signal, onWait: onNotice });
  };

  return async <Value>(prompt: Prompt, read: ReadReply<Value>): Promise<Answer<Value>> => {
    const cached = await cache.get<Value>(prompt);
    if (cached) {
      return {
        result: { kind: "complete", value: cached.value },
        spend: { ...NO_SPEND, replayed: 1, savedUsd: cached.usd },
      };
    }
    const { result, usage, retries } = await askWithRepair({ choice, complete, mask, signal, onNotice }, prompt, read);
    const price = await priceOf(choice, usage, config);
    const usd = price ?? 0;
    if (result.kind === "complete") cache.set(prompt, { value: result.value, usd });
    return { result, spend: { ...NO_SPEND, asked: 1, usage, retries, usd, isPriceUnknown: price === undefined } };
  };
}
