// One question to the model: answered from the store where possible, and otherwise asked, repaired and stored.
import { priceOf } from "../../providers/prices.ts";
import type { ModelConfig, Provider } from "../../providers/provider.ts";
import { type Send, withoutTools } from "./conversation.ts";
import type { Explorer } from "./explore.ts";
import { type Asker, askWithRepair, type ReadReply, type ReplyResult } from "./recover.ts";
import type { Question, ReplyCache } from "./reply-cache.ts";
import { addSpend, NO_SPEND, type Spend } from "./spend.ts";

export interface Answer<Value> {
  readonly result: ReplyResult<Value>;
  readonly spend: Spend;
}

export type Ask = <Value>(question: Question, read: ReadReply<Value>) => Promise<Answer<Value>>;

export interface AskOptions extends Asker {
  /** For the prices. */
  readonly config: ModelConfig;
  readonly cache: ReplyCache;
  /** Called at most once, and only when a question needs the model, so that a replay needs no key and loads no SDK. */
  readonly connect: () => Promise<Provider>;
  /** Set when the model may call tools. */
  readonly explorer: Explorer | undefined;
}

export function createAsk(options: AskOptions): Ask {
  const { choice, config, cache, connect, explorer, signal, onNotice } = options;
  let provider: Promise<Provider> | undefined;

  return async <Value>(question: Question, read: ReadReply<Value>): Promise<Answer<Value>> => {
    const cached = await cache.get<Value>(question);
    if (cached) {
      return {
        result: { kind: "complete", value: cached.value },
        spend: { ...NO_SPEND, replayed: 1, savedUsd: cached.usd, lookups: cached.lookups },
      };
    }

    let spent = NO_SPEND;
    // Priced request by request, since some vendors charge more for a long prompt.
    const send: Send = async (request) => {
      provider ??= connect();
      const reply = await (await provider).complete({ signal, onWait: onNotice, ...request });
      const { usage, retries = 0 } = reply;
      const price = await priceOf(choice, usage, config);
      spent = addSpend(spent, { ...NO_SPEND, usage, retries, usd: price ?? 0, isPriceUnknown: price === undefined });
      return { ...reply, usd: price ?? 0 };
    };
    const { prompt, view } = question;
    const conversation = explorer && view ? explorer.begin(prompt, view, send) : withoutTools(prompt, send);
    const { result, repairs } = await askWithRepair(options, conversation, prompt, read);
    const { lookups } = conversation;
    if (result.kind === "complete") cache.set(question, { value: result.value, usd: spent.usd, lookups });
    return { result, spend: addSpend(spent, { ...NO_SPEND, asked: 1, retries: repairs, lookups }) };
  };
}
