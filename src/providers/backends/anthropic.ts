// Anthropic's Messages API.
import Anthropic from "@anthropic-ai/sdk";
import type { Backend, Connection, Prompt, Reply } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";

const STOPS: Partial<Record<Anthropic.StopReason, Reply["stop"]>> = {
  end_turn: "done",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  refusal: "refused",
};

export const send: Backend = async (connection, prompt) => {
  const { content, stop_reason, usage } = await streamMessage(connection, prompt);
  const cached = usage.cache_read_input_tokens ?? 0;
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    stop: (stop_reason && STOPS[stop_reason]) ?? "other",
    usage: {
      input_tokens: usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + cached,
      output_tokens: usage.output_tokens,
      cached_input_tokens: cached,
    },
  };
};

/** Streams, because the service refuses to keep a long reply waiting otherwise. */
async function streamMessage({ choice, baseUrl, apiKey, fetch }: Connection, prompt: Prompt) {
  const client = new Anthropic({ baseURL: baseUrl, apiKey, fetch, maxRetries: 0, logLevel: "off" });
  const stream = client.messages.stream({
    model: choice.model,
    max_tokens: prompt.maxOutputTokens,
    system: prompt.system,
    messages: [{ role: "user", content: prompt.user }],
    output_config: { format: { type: "json_schema", schema: wireSchema(prompt.schema) } },
  });
  try {
    return await stream.finalMessage();
  } catch (error) {
    // Once the stream has begun, an overload arrives as an event, with no status.
    if (error instanceof Anthropic.APIError && error.error)
      throw new HttpFailure(529, JSON.stringify(error.error), null);
    throw error;
  }
}
