// Reads a reply. When it is faulty, says what is wrong with it and asks once more before giving up.
import { type DegradeReason, NO_USAGE, type Usage } from "../../findings/report.ts";
import type { Completion, ModelChoice } from "../../providers/provider.ts";
import { addUsage } from "../../providers/usage.ts";
import { errorMessage, isUserError } from "../../support/errors.ts";
import { BYTES_PER_TOKEN, type Prompt, promptTokens, repairPrompt } from "./prompt.ts";
import type { Reading } from "./reply.ts";
import type { ReplyFault } from "./reply-text.ts";

export type ReplyResult<Value> =
  | { readonly kind: "complete"; readonly value: Value }
  | { readonly kind: "degraded"; readonly reason: DegradeReason; readonly reply: string };

export interface Attempt<Value> {
  readonly result: ReplyResult<Value>;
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

/** `earlier` is the faulty reply that this one repairs. */
export type ReadReply<Value> = (reply: string, earlier?: string) => Reading<Value>;

export async function askWithRepair<Value>(
  conversation: Conversation,
  prompt: Prompt,
  read: ReadReply<Value>,
): Promise<Attempt<Value>> {
  const first = await conversation.complete(prompt, conversation.choice.maxOutputTokens);
  const spent = { usage: first.usage, retries: first.retries ?? 0 };
  if (first.stop === "refused") return { ...spent, result: degraded(conversation, "refused", first) };
  const reading = readCompletion(first, read);
  if ("value" in reading) return { ...spent, result: { kind: "complete", value: reading.value } };
  const { fault } = reading;
  // The provider has already spent the one retry on a reply that was all thinking.
  if (first.retries && fault.reason === "empty") return { ...spent, result: degraded(conversation, "empty", first) };

  const second = await askAgain(conversation, prompt, first, fault);
  const total = {
    usage: addUsage(first.usage, second?.usage ?? NO_USAGE),
    retries: spent.retries + 1 + (second?.retries ?? 0),
  };
  if (!second) return { ...total, result: degraded(conversation, "retry-error", first) };
  if (second.stop === "refused")
    return { ...total, result: degraded(conversation, "refused", second.text ? second : first) };
  const again = readCompletion(second, (text) => read(text, first.text));
  if ("value" in again) return { ...total, result: { kind: "complete", value: again.value } };
  // The reply that is shown is the last one that says anything.
  const [reason, shown] = again.fault.reason === "empty" ? [fault.reason, first] : [again.fault.reason, second];
  return { ...total, result: degraded(conversation, reason, shown) };
}

/** Undefined when the call fails. The first reply is then still worth showing. */
async function askAgain(
  conversation: Conversation,
  prompt: Prompt,
  first: Completion,
  fault: ReplyFault,
): Promise<Completion | undefined> {
  const { contextWindow, maxOutputTokens } = conversation.choice;
  const repair = repairPrompt(prompt, fault, clip(conversation.mask(first.text), conversation.choice, prompt));
  const raised = Math.max(maxOutputTokens, Math.min(2 * maxOutputTokens, contextWindow - promptTokens(repair)));
  const wasCut = first.stop === "truncated" || fault.reason === "malformed-json";
  try {
    return await conversation.complete(repair, wasCut ? raised : maxOutputTokens);
  } catch (error) {
    if (conversation.signal?.aborted || !isUserError(error)) throw error;
    conversation.onNotice(`Asking the model to repair its reply failed: ${conversation.mask(errorMessage(error))}`);
    return undefined;
  }
}

function degraded({ mask }: Conversation, reason: DegradeReason, { text }: Completion): ReplyResult<never> {
  return { kind: "degraded", reason, reply: mask(text) };
}

/** A reply that the provider did not finish is never accepted, even when it happens to parse. */
function readCompletion<Value>({ text, stop }: Completion, read: ReadReply<Value>): Reading<Value> {
  const reading = read(text);
  if (stop === "done" || ("fault" in reading && reading.fault.reason !== "schema")) return reading;
  return { fault: { reason: "malformed-json" } };
}

/** A quoted reply may take a quarter of the room that the request leaves, so that the new reply has the rest. */
function clip(reply: string, choice: ModelChoice, prompt: Prompt): string {
  const bytes = Math.max(0, Math.floor((choice.contextWindow - promptTokens(prompt)) / 4)) * BYTES_PER_TOKEN;
  return Buffer.byteLength(reply) <= bytes ? reply : `${Buffer.from(reply).subarray(0, bytes)} [cut]`;
}
