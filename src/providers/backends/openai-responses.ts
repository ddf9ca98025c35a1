// OpenAI's Responses API. Nothing is stored there, so each request carries the whole conversation.
import { hash } from "node:crypto";
import type OpenAI from "openai";
import { traitsOf } from "../models.ts";
import type { Backend, Prompt, Reply, Tools } from "../provider.ts";
import { HttpFailure } from "../transport.ts";
import { wireSchema } from "../wire-schema.ts";
import { clientFor, effortOf, parseArguments } from "./openai-client.ts";

type InputItem = OpenAI.Responses.ResponseInputItem;

/** By the reason that a reply is incomplete, or else by its status. */
const STOPS: Readonly<Record<string, Reply["stop"]>> = {
  completed: "done",
  max_output_tokens: "truncated",
  content_filter: "refused",
};

export const sendToResponses: Backend = async (connection, prompt) => {
  const { choice } = connection;
  const effort = effortOf(choice);
  const response = await clientFor(choice.provider, connection).responses.create({
    model: choice.model,
    instructions: prompt.system,
    input: [{ role: "user", content: prompt.user }, ...(prompt.tools ? laterItems(prompt.tools) : [])],
    text: { format: { type: "json_schema", name: "reply", strict: true, schema: wireSchema(prompt.schema) } },
    max_output_tokens: prompt.maxOutputTokens,
    store: false,
    ...(effort && { reasoning: { effort } }),
    ...(traitsOf(choice).thinks && { include: ["reasoning.encrypted_content"] }),
    ...(prompt.tools && toolFields(prompt, prompt.tools)),
  });
  const { output, status, incomplete_details, usage, error } = response;
  if (error || !output) throw new HttpFailure(error ? 502 : 200, JSON.stringify({ error }), null);

  // A model may comment on its work before it answers.
  const parts = output.flatMap((item) => (item.type === "message" && item.phase !== "commentary" ? item.content : []));
  const isRefusal = parts.some((part) => part.type === "refusal");
  const stop = isRefusal ? "refused" : (STOPS[incomplete_details?.reason ?? status ?? ""] ?? "other");
  const calls = output.flatMap((item) =>
    item.type === "function_call" ? { id: item.call_id, name: item.name, args: parseArguments(item.arguments) } : [],
  );
  return {
    text: parts.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join(""),
    stop,
    usage: {
      input_tokens: usage?.input_tokens ?? 0,
      output_tokens: usage?.output_tokens ?? 0,
      cached_input_tokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    },
    ...(stop === "done" && calls.length > 0 && { pending: { message: output, calls } }),
  };
};

function toolFields({ user }: Prompt, { definitions, finalAsk }: Tools) {
  return {
    // Strict is the default here, and would forbid optional arguments.
    tools: definitions.map((definition) => ({ type: "function", ...definition, strict: false }) as const),
    ...(finalAsk && ({ tool_choice: "none" } as const)),
    // Sends the requests of one conversation to the machine that has cached its start.
    prompt_cache_key: hash("sha256", user),
  };
}

function laterItems({ turns, finalAsk }: Tools): InputItem[] {
  const items = turns.flatMap(({ message, results }) => [
    ...(message as InputItem[]),
    ...results.map(({ id = "", text }): InputItem => ({ type: "function_call_output", call_id: id, output: text })),
  ]);
  return finalAsk ? [...items, { role: "user", content: finalAsk }] : items;
}
