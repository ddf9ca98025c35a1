// What every backend gets on top of its one request: back-off, a second try, and failures with advice.
import { setTimeout as sleep } from "node:timers/promises";
import type { ApiName } from "../config/provider-names.ts";
import type { Environment } from "../git/run.ts";
import type { Endpoint } from "./endpoint.ts";
import { classify, explain, type Failure } from "./failure.ts";
import type { FailureKind } from "./failure-kind.ts";
import { traitsOf } from "./models.ts";
import type { Backend, Completion, ModelChoice, Prompt, Provider, Reply } from "./provider.ts";
import { serverAt } from "./transport.ts";
import { addUsage } from "./usage.ts";

/** How often a request is sent again after a temporary failure. */
const RETRIES: Partial<Record<FailureKind, number>> = { "rate-limit": 4, busy: 2, dropped: 1 };
const FIRST_WAIT_MS = 500;
/** A server that asks for a longer wait is reported at once. */
const LONGEST_WAIT_MS = 60_000;

export function createProvider(
  send: Backend,
  choice: ModelChoice<ApiName>,
  endpoint: Endpoint,
  env: Environment,
): Provider {
  const { outputLimit } = traitsOf(choice);

  async function sendPatiently(prompt: Prompt, attempt = 0): Promise<Reply> {
    const { signal, onWait } = prompt;
    try {
      return await send({ choice, ...serverAt(endpoint, env, signal) }, prompt);
    } catch (error) {
      signal?.throwIfAborted();
      const failure = classify(error);
      const wait = waitAfter(failure, attempt);
      if (wait === undefined) throw explain(failure, choice, endpoint);
      onWait?.(`${explain(failure, choice, endpoint).message} Trying again in ${Math.ceil(wait / 1000)} s.`);
      await sleep(wait, undefined, { signal }).catch(() => signal?.throwIfAborted());
      return sendPatiently(prompt, attempt + 1);
    }
  }

  async function complete(prompt: Prompt): Promise<Completion> {
    const limit = Math.min(prompt.maxOutputTokens, outputLimit);
    const first = await sendPatiently({ ...prompt, maxOutputTokens: limit });
    const wasAllThinking = first.stop === "truncated" && first.text.trim() === "";
    if (!wasAllThinking) return first;
    const doubled = Math.min(2 * Math.max(limit, first.usage.output_tokens), outputLimit);
    const second = await sendPatiently({ ...prompt, maxOutputTokens: doubled });
    return { ...second, usage: addUsage(first.usage, second.usage), retries: 1 };
  }

  return { complete };
}

function waitAfter({ kind, retryAfterMs }: Failure, attempt: number): number | undefined {
  if (attempt >= (RETRIES[kind] ?? 0)) return undefined;
  // The jitter keeps the parts of a split review from coming back together.
  const wait = retryAfterMs ?? FIRST_WAIT_MS * 2 ** attempt * (1 + Math.random() / 2);
  return wait <= LONGEST_WAIT_MS ? wait : undefined;
}
