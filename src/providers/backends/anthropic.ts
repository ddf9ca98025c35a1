// Anthropic's Messages API.
import Anthropic from "@anthropic-ai/sdk";
import { ADAPTIVE_CLAUDE } from "../models.ts";
import type { Backend, Connection, Prompt, Reply, Tools, Turn } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";

const STOPS: Partial<Record<Anthropic.StopReason, Reply["stop"]>> = {
  end_turn: "done",
  tool_use: "done",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  refusal: "refused",
};

/** Once a stream has begun, a failure arrives as an event with a type and no status. */
const STATUS_OF_EVENT: Readonly<Record<string, number>> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  api_error: 500,
  timeout_error: 504,
  overloaded_error: 529,
};

const SMALLEST_THINKING_BUDGET = 1024;

export const send: Backend = async (connection, prompt) => {
  const { content, stop_reason, usage } = await streamMessage(connection, prompt);
  const cached = usage.cache_read_input_tokens ?? 0;
  const written = usage.cache_creation_input_tokens ?? 0;
  const calls = content.flatMap((block) =>
    block.type === "tool_use" ? { id: block.id, name: block.name, args: block.input } : [],
  );
  const waits = stop_reason === "pause_turn" || (stop_reason === "tool_use" && calls.length > 0);
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    stop: (stop_reason && STOPS[stop_reason]) ?? "other",
    usage: {
      input_tokens: usage.input_tokens + written + cached,
      output_tokens: usage.output_tokens,
      cached_input_tokens: cached,
      ...(written > 0 && { cache_write_input_tokens: written }),
    },
    ...(waits && { pending: { message: content, calls } }),
  };
};

/** Streams, because the service refuses to keep a long reply waiting otherwise. */
async function streamMessage({ choice, baseUrl, apiKey, fetch }: Connection, prompt: Prompt) {
  const client = new Anthropic({ baseURL: baseUrl, apiKey, fetch, maxRetries: 0, logLevel: "off" });
  const stream = client.messages.stream({
    model: choice.model,
    max_tokens: prompt.maxOutputTokens,
    system: prompt.system,
    messages: [{ role: "user", content: prompt.user }, ...(prompt.tools ? laterMessages(prompt.tools) : [])],
    thinking: thinkingOf(choice.model, prompt.maxOutputTokens),
    output_config: { format: { type: "json_schema", schema: wireSchema(prompt.schema) } },
    ...(prompt.tools && toolFields(prompt.tools)),
  });
  try {
    return await stream.finalMessage();
  } catch (error) {
    if (!(error instanceof Anthropic.APIError && error.error)) throw error;
    throw new HttpFailure(STATUS_OF_EVENT[error.type ?? ""] ?? 500, JSON.stringify(error.error), null);
  }
}

/** Claude 4 thinks only when asked to. Up to 4.5 it takes only a budget, which 4.7 and later reject. */
function thinkingOf(model: string, maxOutputTokens: number): Anthropic.ThinkingConfigParam | undefined {
  if (ADAPTIVE_CLAUDE.test(model)) return { type: "adaptive" };
  const budget = Math.floor(maxOutputTokens / 2);
  const takesBudget = /^claude-[a-z]+-4\b/.test(model) && budget >= SMALLEST_THINKING_BUDGET;
  return takesBudget ? { type: "enabled", budget_tokens: budget } : undefined;
}

/** The final request keeps the tools and the format, since a change to either loses the cache. */
function toolFields({ definitions, finalAsk }: Tools): Partial<Anthropic.MessageStreamParams> {
  return {
    tools: definitions.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: { ...parameters, type: "object" },
    })),
    ...(finalAsk && { tool_choice: { type: "none" } }),
    // Writing the cache costs a quarter more, so it is used only where another request is likely to follow.
    cache_control: { type: "ephemeral" },
  };
}

function laterMessages({ turns, finalAsk }: Tools): Anthropic.MessageParam[] {
  return turns.flatMap((turn, index): Anthropic.MessageParam[] => {
    const content: Anthropic.ContentBlockParam[] = turn.results.map(resultBlock);
    if (finalAsk && index === turns.length - 1) content.push({ type: "text", text: finalAsk });
    const assistant = { role: "assistant", content: turn.message as Anthropic.ContentBlockParam[] } as const;
    // A paused turn has no calls, and goes back by itself.
    return content.length > 0 ? [assistant, { role: "user", content }] : [assistant];
  });
}

function resultBlock({ id = "", text, isError }: Turn["results"][number]): Anthropic.ToolResultBlockParam {
  return { type: "tool_result", tool_use_id: id, content: text, ...(isError && { is_error: true }) };
}
