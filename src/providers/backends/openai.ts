// OpenAI's Chat Completions, and the servers that imitate it.
import OpenAI from "openai";
import type { ProviderName } from "../../config/provider-names.ts";
import { traitsOf } from "../models.ts";
import type { Backend, Connection, ModelChoice, Prompt, Reply, Server } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";

type Profile = (prompt: Prompt, choice: ModelChoice) => object;
type Content = string | { type: string; text?: string }[] | null | undefined;

const strictFormat = ({ schema }: Prompt) => ({
  type: "json_schema",
  json_schema: { name: "reply", strict: true, schema: wireSchema(schema) },
});

/** What most servers take, Mistral among them, which rejects any field that it does not know. */
const common: Profile = (prompt) => ({ max_tokens: prompt.maxOutputTokens, response_format: strictFormat(prompt) });
const withoutSchema: Profile = (prompt) => ({
  max_tokens: prompt.maxOutputTokens,
  response_format: { type: "json_object" },
});
const openai: Profile = (prompt, choice) => ({
  max_completion_tokens: prompt.maxOutputTokens,
  response_format: strictFormat(prompt),
  store: false,
  // Left out, the effort of some models is none.
  ...(traitsOf(choice).thinks && { reasoning_effort: "medium" }),
});

const PROFILES: Partial<Record<ProviderName, Profile>> = {
  openai,
  deepseek: withoutSchema,
  cohere: (prompt) => ({
    max_tokens: prompt.maxOutputTokens,
    response_format: { type: "json_object", schema: wireSchema(prompt.schema, "bare") },
  }),
};

const STOPS: Readonly<Record<string, Reply["stop"]>> = {
  stop: "done",
  length: "truncated",
  model_length: "truncated",
  content_filter: "refused",
};

/** Servers with no parser for a model's thinking leave it in front of the answer. */
const LEADING_THOUGHTS = /^\s*<think>[\s\S]*?(<\/think>|$)/;

export const send: Backend = async (connection, prompt) => {
  const { provider } = connection.choice;
  try {
    return await ask(connection, prompt, PROFILES[provider] ?? common);
  } catch (error) {
    const other = provider === "openai-compatible" && profileAskedFor(error);
    if (!other) throw error;
    return ask(connection, prompt, other);
  }
};

/** An unknown server is known only by what it rejects. A rejected request costs nothing. */
function profileAskedFor(error: unknown): Profile | undefined {
  const failure = error instanceof Error && error.cause;
  if (!(failure instanceof HttpFailure) || ![400, 422].includes(failure.status)) return undefined;
  if (failure.body.includes("max_completion_tokens") && !/context/i.test(failure.body)) return openai;
  return /response_format|json_schema/.test(failure.body) ? withoutSchema : undefined;
}

async function ask(connection: Connection, prompt: Prompt, profile: Profile): Promise<Reply> {
  const { choice } = connection;
  const completion = await clientFor(choice.provider, connection).chat.completions.create({
    model: choice.model,
    messages: [
      { role: "system", content: prompt.system },
      { role: "user", content: prompt.user },
    ],
    ...profile(prompt, choice),
  });
  const [first] = completion.choices ?? [];
  // Gateways report the failure of the service behind them in a 200.
  if (!first) throw new HttpFailure("error" in completion ? 502 : 200, JSON.stringify(completion), null);

  const { message, finish_reason } = first;
  const usage: Partial<OpenAI.CompletionUsage> & { prompt_cache_hit_tokens?: number } = completion.usage ?? {};
  const input = usage.prompt_tokens ?? 0;
  return {
    text: message.refusal || textOf(message.content).replace(LEADING_THOUGHTS, ""),
    stop: message.refusal ? "refused" : (STOPS[finish_reason] ?? "other"),
    usage: {
      input_tokens: input,
      // Some servers count thinking in the total alone.
      output_tokens: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input),
      cached_input_tokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
    },
  };
}

/** Mistral may answer in chunks, with its thinking among them. */
function textOf(content: Content): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.map((chunk) => (chunk.type === "text" ? chunk.text : "")).join("");
}

export async function servedModels(server: Server): Promise<string[]> {
  const { data } = await clientFor("openai-compatible", server).models.list();
  return data.map(({ id }) => id);
}

function clientFor(provider: ProviderName, { baseUrl, apiKey, fetch }: Server): OpenAI {
  // The SDK adds OpenAI's organisation, project and custom headers from the environment to a request for any host.
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return new OpenAI({
    baseURL: baseUrl,
    apiKey: apiKey ?? "unused",
    adminAPIKey: null,
    maxRetries: 0,
    logLevel: "off",
    fetch: provider === "openai" ? fetch : (url, init) => fetch(url, { ...init, headers }),
  });
}
