// Ollama's own API: unlike its OpenAI-compatible one, it lets a request size the context.
import { type Message, Ollama, type ToolCall } from "ollama/browser";
import { classify } from "../failure.ts";
import { THINKING_CEILING } from "../models.ts";
import type { Backend, Connection, Prompt, Reply, Server } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";
import { chatMessages, chatTools } from "./chat-messages.ts";

const STOPS: Readonly<Record<string, Reply["stop"]>> = { stop: "done", length: "truncated" };
const SMALLEST_CONTEXT = 8192;
const BYTES_PER_TOKEN = 3;

export const send: Backend = async (connection, prompt) => {
  const { model, contextWindow } = connection.choice;
  const { thinks, lacksTools, contextLength = contextWindow } = await describeModel(connection, model);
  if (prompt.tools && lacksTools) throw new HttpFailure(400, `${model} does not support tools`, null);
  const largest = Math.min(contextWindow, contextLength);
  const sized = { ...prompt, maxOutputTokens: Math.max(prompt.maxOutputTokens, thinks ? THINKING_CEILING : 0) };
  // A conversation grows, and a new size would load the model again.
  const likely = prompt.tools ? largest : Math.min(contextFor(sized), largest);
  try {
    return await chat(connection, sized, likely);
  } catch (error) {
    // Dense text, such as numbers, has more tokens than were estimated.
    if (likely === largest || classify(error).kind !== "too-long") throw error;
    return chat(connection, sized, largest);
  }
};

/** Memory grows with the context and each new size reloads the model, so sizes go up in a few large steps. */
function contextFor({ system, user, maxOutputTokens }: Prompt): number {
  const needed = Buffer.byteLength(system + user) / BYTES_PER_TOKEN + maxOutputTokens;
  return Math.max(SMALLEST_CONTEXT, 2 ** Math.ceil(Math.log2(needed)));
}

async function chat(connection: Connection, prompt: Prompt, context: number): Promise<Reply> {
  // By default Ollama drops the part of a prompt that does not fit, and answers as if it had read it.
  const neverCut = { truncate: false, shift: false };
  const tools = chatTools(prompt);
  const {
    message,
    done_reason,
    prompt_eval_count = 0,
    eval_count = 0,
  } = await clientFor(connection).chat({
    model: connection.choice.model,
    messages: chatMessages<Message>(prompt, ({ id, name, text }) => ({
      role: "tool",
      tool_name: name,
      tool_call_id: id,
      content: text,
    })),
    ...(tools ? { tools } : { format: wireSchema(prompt.schema) }),
    options: { num_ctx: context, num_predict: prompt.maxOutputTokens },
    ...neverCut,
  });
  // An older server ignores `neverCut`. A prompt that fills the context is one that it has cut.
  if (prompt_eval_count >= context - 1) {
    throw new HttpFailure(400, `the prompt was cut to the context length of ${context} tokens`, null);
  }
  const stop = STOPS[done_reason] ?? "other";
  const calls = (message.tool_calls ?? []).map(({ id, function: called }: ToolCall & { id?: string }) => ({
    id,
    name: called.name,
    args: called.arguments,
  }));
  return {
    text: message.content,
    stop,
    usage: { input_tokens: prompt_eval_count, output_tokens: eval_count, cached_input_tokens: 0 },
    ...(stop === "done" && calls.length > 0 && { pending: { message, calls } }),
  };
}

export async function describeModel(server: Server, model: string) {
  const { capabilities, model_info } = await clientFor(server).show({ model });
  // Typed as a Map, it is a plain object.
  const info: Record<string, unknown> = { ...model_info };
  const length = info[`${info["general.architecture"]}.context_length`];
  return {
    thinks: capabilities?.includes("thinking"),
    // An older server lists no capabilities.
    lacksTools: capabilities?.includes("tools") === false,
    contextLength: typeof length === "number" ? length : undefined,
  };
}

export async function servedModels(server: Server): Promise<string[]> {
  const { models } = await clientFor(server).list();
  return models.map(({ name }) => name);
}

function clientFor({ baseUrl, apiKey, fetch }: Server): Ollama {
  return new Ollama({ host: baseUrl, fetch, headers: apiKey ? { Authorization: `Bearer ${apiKey}` } : {} });
}
