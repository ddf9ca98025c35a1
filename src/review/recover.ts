// The recovery ladder: read the reply, name what is wrong with it, ask once more, and only then give up.
import { type DegradeReason, NO_USAGE, type Usage } from "../findings/report.ts";
import type { Completion, ModelChoice } from "../providers/provider.ts";
import { addUsage } from "../providers/usage.ts";
import { errorMessage, isUserError } from "../support/errors.ts";
import { type Prompt, repairPrompt } from "./prompt.ts";
import type { Reading } from "./reply.ts";
import { BYTES_PER_TOKEN, promptTokens } from "./tokens.ts";

export type Outcome<Value> =
  | { readonly kind: "complete"; readonly value: Value }
  | { readonly kind: "degraded"; readonly reason: DegradeReason; readonly reply: string };

export interface Attempt<Value> {
  readonly outcome: Outcome<Value>;
  readonly usage: Usage;
  readonly retries: number;
}

export interface Conversation {
  readonly choice: ModelChoice;
  readonly complete: (prompt: Prompt, maxOutputTokens: number) => Promise<Completion>;
  readonly mask: (text: string) => string;
  readonly signal: AbortSignal | undefined;
  readonly onNotice: (message: string) => void;
}

export type Reader<Value> = (reply: string) => Reading<Value>;

export async function askWithRepair<Value>(
  talk: Conversation,
  prompt: Prompt,
  read: Reader<Value>,
): Promise<Attempt<Value>> {
  const completions = [await talk.complete(prompt, talk.choice.maxOutputTokens)];
  const [first] = completions as [Completion];
  let retries = 0;
  const finish = (outcome: Outcome<Value>): Attempt<Value> => ({
    outcome,
    usage: completions.reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE),
    retries: completions.reduce((sum, completion) => sum + (completion.retries ?? 0), retries),
  });
  const degrade = (reason: DegradeReason, { text }: Completion): Attempt<Value> =>
    finish({ kind: "degraded", reason, reply: talk.mask(text) });

  if (first.stop === "refused") return degrade("refused", first);
  const reading = judge(first, read);
  if ("value" in reading) return finish({ kind: "complete", value: reading.value });
  // The provider has already spent this review's one retry on a reply that was all thinking.
  if (first.retries && reading.fault.reason === "empty") return degrade("empty", first);

  retries = 1;
  const repair = repairPrompt(prompt, reading.fault, clip(talk.mask(first.text), talk.choice, prompt));
  let second: Completion;
  try {
    second = await talk.complete(
      repair,
      outputLimit(talk.choice, repair, first.stop === "truncated" || reading.fault.reason === "malformed-json"),
    );
  } catch (error) {
    if (talk.signal?.aborted || !isUserError(error)) throw error;
    talk.onNotice(`Asking the model to repair its reply failed: ${talk.mask(errorMessage(error))}`);
    return degrade("retry-error", first);
  }
  completions.push(second);
  if (second.stop === "refused") return degrade("refused", second.text ? second : first);
  const again = judge(second, read);
  if ("value" in again) return finish({ kind: "complete", value: again.value });
  return again.fault.reason === "empty" ? degrade(reading.fault.reason, first) : degrade(again.fault.reason, second);
}

/** A reply that the provider did not finish is never accepted, even when it happens to parse. */
function judge<Value>({ text, stop }: Completion, read: Reader<Value>): Reading<Value> {
  const reading = read(text);
  if (stop === "done" || ("fault" in reading && reading.fault.reason !== "schema")) return reading;
  return { fault: { reason: "malformed-json" } };
}

/** A quoted reply may take a quarter of the room that the request leaves, so that the new reply has the rest. */
function clip(reply: string, choice: ModelChoice, prompt: Prompt): string {
  const bytes = Math.max(0, Math.floor((choice.contextWindow - promptTokens(prompt)) / 4)) * BYTES_PER_TOKEN;
  return Buffer.byteLength(reply) <= bytes ? reply : `${Buffer.from(reply).subarray(0, bytes)} [cut]`;
}

function outputLimit({ contextWindow, maxOutputTokens }: ModelChoice, repair: Prompt, wasCut: boolean): number {
  const room = contextWindow - promptTokens(repair);
  return wasCut ? Math.max(maxOutputTokens, Math.min(2 * maxOutputTokens, room)) : maxOutputTokens;
}
