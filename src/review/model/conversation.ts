// The requests that one question takes. Without tools that is one, and one more if the reply needs repair.
import type { Completion, Prompt as Request } from "../../providers/provider.ts";
import type { Prompt } from "./prompt.ts";
import type { RecordedLookup } from "./spend.ts";

/** A reply with what it cost; 0 where the price is unknown. */
export type Paid = Completion & { readonly usd: number };

/** Sends one request, and counts what it spends. */
export type Send = (request: Request) => Promise<Paid>;

export interface Said extends Omit<Completion, "usage"> {
  /** The model was told that this is its last chance to answer. */
  readonly isLastTry?: boolean;
}

export interface Conversation {
  ask(maxOutputTokens: number): Promise<Said>;
  /** `request` says what was wrong with the reply. */
  repair(request: string, maxOutputTokens: number): Promise<Said>;
  /** Undefined when the model had no tools. */
  readonly lookups?: readonly RecordedLookup[] | undefined;
}

export function withoutTools(prompt: Prompt, send: Send): Conversation {
  return {
    ask: (maxOutputTokens) => send({ ...prompt, maxOutputTokens }),
    repair: (request, maxOutputTokens) => send({ ...prompt, user: `${prompt.user}\n\n${request}`, maxOutputTokens }),
  };
}
