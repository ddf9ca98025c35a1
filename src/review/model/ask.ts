// One question to the model: answered from the store where possible, and otherwise asked, repaired and stored.
import { priceOf } from "../../providers/prices.ts";
import type { Provider } from "../../providers/provider.ts";
import type { Plan } from "./plan.ts";
import type { Prompt } from "./prompt.ts";
import { askWithRepair, type Conversation, type Outcome, type Reader } from "./recover.ts";
import { NO_SPEND, type Spend } from "./spend.ts";

export interface Answer<Value> {
  readonly outcome: Outcome<Value>;
  readonly spend: Spend;
}

export type Ask = <Value>(prompt: Prompt, read: Reader<Value>) => Promise<Answer<Value>>;

/** No key is read and no SDK is loaded until a question needs the model. */
export function createAsk(plan: Plan): Ask {
  const { choice, config, mask, memory, request } = plan;
  const { signal } = request.repository;
  const onNotice = (message: string): void => request.onNotice?.(message);
  let provider: Promise<Provider> | undefined;
  const complete: Conversation["complete"] = async (prompt, maxOutputTokens) => {
    provider ??= request.connect ? request.connect(choice) : connectConfigured(plan);
    return (await provider).complete({ ...prompt, maxOutputTokens, signal, onWait: onNotice });
  };

  return async <Value>(prompt: Prompt, read: Reader<Value>): Promise<Answer<Value>> => {
    const stored = memory.recall<Value>(prompt);
    if (stored) {
      return {
        outcome: { kind: "complete", value: stored.value },
        spend: { ...NO_SPEND, replayed: 1, savedUsd: stored.usd },
      };
    }
    const { outcome, usage, retries } = await askWithRepair({ choice, complete, mask, signal, onNotice }, prompt, read);
    const price = await priceOf(choice, usage, config);
    const usd = price ?? 0;
    if (outcome.kind === "complete") memory.remember(prompt, { value: outcome.value, usd });
    const unanswered = Number(outcome.kind === "degraded");
    return {
      outcome,
      spend: { ...NO_SPEND, asked: 1, unanswered, usage, retries, usd, isPriceUnknown: price === undefined },
    };
  };
}

async function connectConfigured({ choice, request: { repository } }: Plan): Promise<Provider> {
  const { resolveConfig } = await import("../../config/resolve.ts");
  const { connect } = await import("../../providers/connect.ts");
  return connect(choice, (await resolveConfig(repository)).config, repository.env);
}
