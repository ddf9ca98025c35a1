// The recovery ladder: read the reply, name what is wrong with it, ask once more, and only then give up.
import { type DegradeReason, NO_USAGE, type Usage } from "../../findings/report.ts";
import type { Completion, ModelChoice } from "../../providers/provider.ts";
import { addUsage } from "../../providers/usage.ts";
import { errorMessage, isUserError } from "../../support/errors.ts";
import { type Prompt, repairPrompt } from "./prompt.ts";
import type { Reading, ReplyFault } from "./reply.ts";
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
  const first = await talk.complete(prompt, talk.choice.maxOutputTokens);
  const spent = { usage: first.usage, retries: first.retries ?? 0 };
  if (first.stop === "refused") return { ...spent, outcome: degraded(talk, "refused", first) };
  const reading = judge(first, read);
  if ("value" in reading) return { ...spent, outcome: { kind: "complete", value: reading.value } };
  const { fault } = reading;
  // The provider has already spent the one retry on a reply that was all thinking.
  if (first.retries && fault.reason === "empty") return { ...spent, outcome: degraded(talk, "empty", first) };

  const second = await askAgain(talk, prompt, first, fault);
  const total = {
    usage: addUsage(first.usage, second?.usage ?? NO_USAGE),
    retries: spent.retries + 1 + (second?.retries ?? 0),
  };
  if (!second) return { ...total, outcome: degraded(talk, "retry-error", first) };
  if (second.stop === "refused") return { ...total, outcome: degraded(talk, "refused", second.text ? second : first) };
  const again = judge(second, read);
  if ("value" in again) return { ...total, outcome: { kind: "complete", value: again.value } };
  // The reply that is shown is the last one that says anything.
  const [reason, shown] = again.fault.reason === "empty" ? [fault.reason, first] : [again.fault.reason, second];
  return { ...total, outcome: degraded(talk, reason, shown) };
}

/** Undefined when the call fails. The first reply is then still worth showing. */
async function askAgain(
  talk: Conversation,
  prompt: Prompt,
  first: Completion,
  fault: ReplyFault,
): Promise<Completion | undefined> {
  const { contextWindow, maxOutputTokens } = talk.choice;
  const repair = repairPrompt(prompt, fault, clip(talk.mask(first.text), talk.choice, prompt));
  const raised = Math.max(maxOutputTokens, Math.min(2 * maxOutputTokens, contextWindow - promptTokens(repair)));
  const wasCut = first.stop === "truncated" || fault.reason === "malformed-json";
  try {
    return await talk.complete(repair, wasCut ? raised : maxOutputTokens);
  } catch (error) {
    if (talk.signal?.aborted || !isUserError(error)) throw error;
    talk.onNotice(`Asking the model to repair its reply failed: ${talk.mask(errorMessage(error))}`);
    return undefined;
  }
}

function degraded({ mask }: Conversation, reason: DegradeReason, { text }: Completion): Outcome<never> {
  return { kind: "degraded", reason, reply: mask(text) };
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
