// Replies that were paid for, under a hash of the model and the prompt.
import type { Config } from "../../config/config.ts";
import type { Repository } from "../../git/repository.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import { readReply, replyKey, writeReply } from "../../store/replies.ts";
import { lookupsHold } from "../context/tools.ts";
import type { View } from "../context/view.ts";
import type { Explorer } from "./explore.ts";
import type { Prompt } from "./prompt.ts";
import type { RecordedLookup } from "./spend.ts";

export interface Question {
  readonly prompt: Prompt;
  /** What the tools read, if the model is given any. */
  readonly view?: View | undefined;
}

export interface CachedReply<Value> {
  readonly value: Value;
  /** What the reply cost. */
  readonly usd: number;
  /** The reply is replayed only while each of these still gets the same result. */
  readonly lookups?: readonly RecordedLookup[] | undefined;
}

export interface ReplyCache {
  /** False when every question goes to the model. */
  readonly replays: boolean;
  get<Value>(question: Question): Promise<CachedReply<Value> | undefined>;
  set(question: Question, reply: CachedReply<unknown>): void;
}

/** Runs a write to the store, or does nothing when the store is off. */
export type WriteToStore = (write: () => void) => void;

export function openReplyCache(
  repository: Repository,
  config: Pick<Config, "cache" | "providers">,
  { provider, model }: ModelChoice,
  { replays, write, explorer }: { replays: boolean; write: WriteToStore; explorer: Explorer | undefined },
): ReplyCache {
  // Two servers may give one name to different models.
  const server = config.providers[provider]?.base_url ?? "";
  const keyOf = ({ prompt, view }: Question): string => {
    const { system, user, schema } = explorer && view ? explorer.withGuidance(prompt) : prompt;
    return replyKey(provider, model, server, system, user, JSON.stringify(schema));
  };
  // A review asks for a reply twice, first for the estimate, and checking it may search the whole tree.
  const checked = new Map<string, boolean>();
  return {
    replays,
    async get<Value>(question: Question) {
      const key = keyOf(question);
      const reply = replays ? readReply<CachedReply<Value>>(repository, key, config.cache) : undefined;
      if (!reply?.lookups) return reply;
      if (!checked.has(key)) checked.set(key, question.view ? await lookupsHold(question.view, reply.lookups) : false);
      return checked.get(key) ? reply : undefined;
    },
    set: (question, reply) => write(() => writeReply(repository, keyOf(question), reply)),
  };
}
