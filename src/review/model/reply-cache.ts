// Replies that were paid for, under a hash of the model and the prompt.
import type { Config } from "../../config/config.ts";
import type { Repository } from "../../git/repository.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import { readReply, replyKey, writeReply } from "../../store/replies.ts";
import type { Prompt } from "./prompt.ts";

export interface CachedReply<Value> {
  readonly value: Value;
  /** What the reply cost. */
  readonly usd: number;
}

export interface ReplyCache {
  /** False when every question goes to the model. */
  readonly replays: boolean;
  get<Value>(prompt: Prompt): Promise<CachedReply<Value> | undefined>;
  set(prompt: Prompt, reply: CachedReply<unknown>): void;
}

/** Runs a write to the store, or does nothing when the store is off. */
export type WriteToStore = (write: () => void) => void;

export function openReplyCache(
  repository: Repository,
  config: Pick<Config, "cache" | "providers">,
  { provider, model }: ModelChoice,
  { replays, write }: { replays: boolean; write: WriteToStore },
): ReplyCache {
  // Two servers may give one name to different models.
  const server = config.providers[provider]?.base_url ?? "";
  const keyOf = ({ system, user, schema }: Prompt): string =>
    replyKey(provider, model, server, system, user, JSON.stringify(schema));
  return {
    replays,
    get: async (prompt) => (replays ? readReply(repository, keyOf(prompt), config.cache) : undefined),
    set: (prompt, reply) => write(() => writeReply(repository, keyOf(prompt), reply)),
  };
}
