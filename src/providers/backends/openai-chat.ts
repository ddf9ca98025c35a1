// OpenAI's Chat Completions, and the servers that imitate it.
import type OpenAI from "openai";
import type { ProviderName } from "../../config/provider-names.ts";
import type { Backend, Connection, ModelChoice, Prompt, Reply } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";
import { chatMessages, chatTools } from "./chat-messages.ts";
import { clientFor, effortOf, parseArguments, refusalIn } from "./openai-client.ts";

/** The fields of a request that servers disagree on. */
type Profile = (prompt: Prompt, choice: ModelChoice) => object;
type Content = string | { type: string; text?: string }[] | null | undefined;
type Message = OpenAI.ChatCompletionMessageParam;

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
  reasoning_effort: effortOf(choice),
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
  tool_calls: "done",
  length: "truncated",
  model_length: "truncated",
  content_filter: "refused",
};

/** Servers with no parser for a model's thinking leave it in front of the answer. */
const LEADING_THOUGHTS = /^\s*<think>[\s\S]*?(<\/think>|$)/;

export const sendToChat: Backend = async (connection, prompt) => {
  const { provider } = connection.choice;
  try {
    return await ask(connection, prompt, PROFILES[provider] ?? common);
  } catch (error) {
    const other = provider === "openai-compatible" && profileAskedFor(error);
    if (!other) throw error;
    return ask(connection, prompt, other);
  }
};

/** Learns what a server accepts from what it rejects. A rejected request costs nothing. */
function profileAskedFor(error: unknown): Profile | undefined {
  const refusal = refusalIn(error);
  if (!refusal || ![400, 422].includes(refusal.status)) return undefined;
  if (refusal.body.includes("max_completion_tokens") && !/context/i.test(refusal.body)) return openai;
  return /response_format|json_schema/.test(refusal.body) ? withoutSchema : undefined;
}

async function ask(connection: Connection, prompt: Prompt, profile: Profile): Promise<Reply> {
  const { choice } = connection;
  const tools = chatTools(prompt);
  const completion = await clientFor(choice.provider, connection).chat.completions.create({
    model: choice.model,
    messages: messagesOf(prompt, choice),
    ...profile(prompt, choice),
    ...(tools && { tools, response_format: undefined }),
  });
  const [first] = completion.choices ?? [];
  // Gateways report the failure of the service behind them in a 200.
  if (!first) throw new HttpFailure("error" in completion ? 502 : 200, JSON.stringify(completion), null);

  const { message, finish_reason } = first;
  const stop = message.refusal ? "refused" : (STOPS[finish_reason] ?? "other");
  const calls = (message.tool_calls ?? []).flatMap((call) =>
    "function" in call ? { id: call.id, name: call.function.name, args: parseArguments(call.function.arguments) } : [],
  );
  const usage: Partial<OpenAI.CompletionUsage> & { prompt_cache_hit_tokens?: number } = completion.usage ?? {};
  const input = usage.prompt_tokens ?? 0;
  return {
    text: message.refusal || textOf(message.content).replace(LEADING_THOUGHTS, ""),
    stop,
    usage: {
      input_tokens: input,
      // Some servers count thinking in the total alone.
      output_tokens: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input),
      cached_input_tokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
    },
    ...(stop === "done" && calls.length > 0 && { pending: { message, calls } }),
  };
}

function messagesOf(prompt: Prompt, { provider }: ModelChoice): Message[] {
  const messages = chatMessages<Message>(prompt, ({ id = "", text }) => ({
    role: "tool",
    tool_call_id: id,
    content: text,
  }));
  // Mistral rejects a user message that directly follows a tool's result.
  const needsBridge = provider === "mistral" && prompt.tools?.finalAsk;
  return needsBridge ? messages.toSpliced(-1, 0, { role: "assistant", content: "I have read the results." }) : messages;
}

/** Mistral may answer in chunks, with its thinking among them. */
function textOf(content: Content): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.map((chunk) => (chunk.type === "text" ? chunk.text : "")).join("");
}
