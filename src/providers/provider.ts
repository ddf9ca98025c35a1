// The one interface between a review and a model.
import type { Config } from "../config/config.ts";
import type { ApiName, ProviderName } from "../config/provider-names.ts";
import type { Usage } from "../findings/report.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

/** The part of the configuration that this folder reads. */
export type ModelConfig = Pick<Config, "provider" | "providers">;

export interface Model<Name extends ProviderName = ProviderName> {
  provider: Name;
  model: string;
}

export interface ModelChoice<Name extends ProviderName = ProviderName> extends Model<Name> {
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
  tools?: Tools | undefined;
}

/** The tools that a model may call, and the conversation about them so far. */
export interface Tools {
  definitions: readonly ToolDefinition[];
  /** Services check signatures over the earlier turns, so turns are only ever appended. */
  turns: readonly Turn[];
  /** A last user message that asks for the answer, after one turn or more. With it, the request allows no more calls. */
  finalAsk?: string | undefined;
  /** For a provider that holds the whole conversation itself, and so returns no calls. */
  run(call: ToolCall): Promise<ToolResult>;
}

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface ToolCall {
  /** Gemini and Ollama may give none. */
  id?: string | undefined;
  name: string;
  /** As the model wrote them, unchecked. */
  args: unknown;
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

export interface Turn {
  /** The model's message in its service's own form, exactly as it came. */
  message: unknown;
  /** One for each of the message's calls, in their order. */
  results: readonly (ToolCall & ToolResult)[];
}

export interface Reply {
  text: string;
  /** Only `done` is the provider's success; the text is still unchecked. */
  stop: "done" | "truncated" | "refused" | "other";
  usage: Usage;
  /** Set when the model has not answered yet, and waits for the results of these calls. */
  pending?: { message: unknown; calls: readonly ToolCall[] } | undefined;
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
  choice: ModelChoice<ApiName>;
}

/** What each file in backends/ provides: one request, with no retry and no advice. */
export type Backend = (connection: Connection, prompt: Prompt) => Promise<Reply>;
