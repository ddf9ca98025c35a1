// Reads a reply. When it is faulty, says what is wrong with it and asks once more before giving up.
import type { DegradeReason } from "../../findings/report.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import { errorMessage, isUserError } from "../../support/errors.ts";
import type { Conversation, Said } from "./conversation.ts";
import { BYTES_PER_TOKEN, type Prompt, promptTokens, repairRequest } from "./prompt.ts";
import type { Reading } from "./reply.ts";
import type { ReplyFault } from "./reply-text.ts";

export type ReplyResult<Value> =
  | { readonly kind: "complete"; readonly value: Value }
  | { readonly kind: "degraded"; readonly reason: DegradeReason; readonly reply: string };

export interface Attempt<Value> {
  readonly result: ReplyResult<Value>;
  readonly repairs: 0 | 1;
}

export interface Asker {
  readonly choice: ModelChoice;
  readonly mask: (text: string) => string;
  readonly signal: AbortSignal;
  readonly onNotice: (message: string) => void;
}

/** `earlier` is the faulty reply that this one repairs. */
export type ReadReply<Value> = (reply: string, earlier?: string) => Reading<Value>;

/** For a reply that the service itself ended, as when it broke the schema or held a malformed call. */
const STOPPED_BY_SERVICE: ReplyFault = { reason: "schema", problem: "the service rejected it as invalid" };

export async function askWithRepair<Value>(
  asker: Asker,
  conversation: Conversation,
  prompt: Prompt,
  read: ReadReply<Value>,
): Promise<Attempt<Value>> {
  const degraded = (reason: DegradeReason, { text }: Said, repairs: 0 | 1): Attempt<Value> => ({
    result: { kind: "degraded", reason, reply: asker.mask(text) },
    repairs,
  });

  const first = await conversation.ask(asker.choice.maxOutputTokens);
  if (first.stop === "refused") return degraded("refused", first, 0);
  const reading = readSaid(first, read);
  if ("value" in reading) return { result: { kind: "complete", value: reading.value }, repairs: 0 };
  const { fault } = reading;
  // The provider asks again by itself for a reply that was all thinking.
  if ((first.retries || first.isLastTry) && fault.reason === "empty") return degraded("empty", first, 0);

  const second = await askAgain(asker, conversation, prompt, first, fault);
  if (!second) return degraded("retry-error", first, 1);
  if (second.stop === "refused") return degraded("refused", second.text ? second : first, 1);
  const again = readSaid(second, (text) => read(text, first.text));
  if ("value" in again) return { result: { kind: "complete", value: again.value }, repairs: 1 };
  // The reply that is shown is the last one that says anything.
  return again.fault.reason === "empty" ? degraded(fault.reason, first, 1) : degraded(again.fault.reason, second, 1);
}

/** Undefined when the call fails. The first reply is then still worth showing. */
async function askAgain(
  { choice, mask, signal, onNotice }: Asker,
  conversation: Conversation,
  prompt: Prompt,
  first: Said,
  fault: ReplyFault,
): Promise<Said | undefined> {
  const { contextWindow, maxOutputTokens } = choice;
  const lookedUp = (conversation.lookups ?? []).reduce((sum, { tokens }) => sum + tokens, 0);
  const room = contextWindow - promptTokens(prompt) - lookedUp;
  const request = repairRequest(fault, clip(mask(first.text), room));
  const left = room - Math.ceil(Buffer.byteLength(request) / BYTES_PER_TOKEN);
  const raised = Math.max(maxOutputTokens, Math.min(2 * maxOutputTokens, left));
  const wasCut = first.stop === "truncated" || fault.reason === "malformed-json";
  try {
    return await conversation.repair(request, wasCut ? raised : maxOutputTokens);
  } catch (error) {
    if (signal.aborted || !isUserError(error)) throw error;
    onNotice(`Asking the model to repair its reply failed: ${mask(errorMessage(error))}`);
    return undefined;
  }
}

/** A reply that the provider did not finish is never accepted, even when it happens to parse. */
function readSaid<Value>({ text, stop, pending }: Said, read: ReadReply<Value>): Reading<Value> {
  // A model that still waits for a tool has not answered, whatever it wrote beside the call.
  if (pending) return { fault: { reason: "empty" } };
  const reading = read(text);
  if (stop === "done") return reading;
  const reason = "fault" in reading ? reading.fault.reason : undefined;
  if (reason === "empty" || reason === "prose") return reading;
  return { fault: stop === "truncated" ? { reason: "malformed-json" } : STOPPED_BY_SERVICE };
}

/** A quoted reply may take a quarter of the room that the request leaves, so that the new reply has the rest. */
function clip(reply: string, roomTokens: number): string {
  const bytes = Math.max(0, Math.floor(roomTokens / 4)) * BYTES_PER_TOKEN;
  return Buffer.byteLength(reply) <= bytes ? reply : `${Buffer.from(reply).subarray(0, bytes)} [cut]`;
}
