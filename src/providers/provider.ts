// The one interface between a review and a model.
import type { Config } from "../config/config.ts";
import type { ProviderName } from "../config/provider-names.ts";
import type { Usage } from "../findings/report.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

/** The part of the configuration that this folder reads. */
export type ModelConfig = Pick<Config, "provider" | "providers">;

export interface Model {
  provider: ProviderName;
  model: string;
}

export interface ModelChoice extends Model {
  /** Tokens that the prompt and the reply may take together. */
  contextWindow: number;
  /** The ceiling for a first reply, thinking included. */
  maxOutputTokens: number;
}

/** `system` and `user` are sent unchanged. Some servers take no schema, so `system` must describe the JSON too. */
export interface Prompt {
  system: string;
  user: string;
  schema: JsonSchema;
  /** Lowered to the most that the model accepts. */
  maxOutputTokens: number;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Told of each wait before a request is sent again. */
  onWait?: ((notice: string) => void) | undefined;
}

export interface Reply {
  text: string;
  /** Only `done` is the provider's success; the text is still unchecked. */
  stop: "done" | "truncated" | "refused" | "other";
  usage: Usage;
}

export interface Completion extends Reply {
  /** Replies that were paid for and asked for again, because they were all thinking. `usage` includes them. */
  retries?: number;
}

export interface Provider {
  complete(prompt: Prompt): Promise<Completion>;
}

/** Where a backend sends its requests. */
export interface Server {
  baseUrl: string;
  apiKey: string | undefined;
  /** Every request goes through this, whatever the SDK would do by default. */
  fetch: typeof fetch;
}

export interface Connection extends Server {
  choice: ModelChoice;
}

/** What each file in backends/ provides: one request, with no retry and no advice. */
export type Backend = (connection: Connection, prompt: Prompt) => Promise<Reply>;
