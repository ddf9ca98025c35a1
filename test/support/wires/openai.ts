// OpenAI's two APIs, and the services that imitate Chat Completions.
import type { ModelServer } from "../model-server.ts";
import {
  asText,
  BOUNDS,
  chatHistoryFault,
  failure,
  firstOf,
  historyFault,
  partsOf,
  readChat,
  SAMPLING,
  strictFault,
  TOKENS,
  UNKNOWN_MODEL,
  type Wire,
  withIds,
} from "./wire.ts";

/** Chat refuses these models tools while they think, and they think unless told not to. */
const THINKS_WITHOUT_TOOLS = /^gpt-5\.[4-9]/;
const RESPONSES_ONLY = /^(gpt-5-pro|gpt-5-codex|o3-pro|computer-use-preview)$/;

function accessFault({ headers, body }, { key }: ModelServer) {
  const sent = headers.authorization?.replace("Bearer ", "");
  if (sent !== key) return failure(401, `Incorrect API key provided: ${sent}.`, { code: "invalid_api_key" });
  return body.model === UNKNOWN_MODEL ? failure(404, `The model ${body.model} does not exist`) : undefined;
}

function chatWire(fault: (body) => string | false | undefined, status = 400): Wire {
  return {
    prefix: "/v1",
    path: /^\/v1\/chat\/completions$/,
    read: readChat,
    otherRoute: (url) => (url === "/v1/models" ? { status: 200, body: { data: [{ id: "test-model" }] } } : undefined),
    reject(request, server) {
      const { body } = request;
      if (RESPONSES_ONLY.test(body.model)) return failure(404, "This model is only supported in v1/responses.");
      const found = fault(body) || chatHistoryFault(body, server);
      return accessFault(request, server) ?? (found ? failure(status, `Not supported: ${found}`) : undefined);
    },
    write({ text, calls, stop = "done", tokens }, server) {
      const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
      const done = calls ? "tool_calls" : "stop";
      const finish_reason = { done, truncated: "length", refused: "content_filter" }[stop] ?? stop;
      const tool_calls = withIds(calls).map(({ id, name, args }) => ({
        id,
        type: "function",
        function: { name, arguments: asText(args) },
      }));
      const message = { role: "assistant", content: text, ...(calls && { tool_calls, reasoning_content: "Hm." }) };
      server.sent.push(message);
      const usage = {
        prompt_tokens: input,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: output + thinking,
        completion_tokens_details: { reasoning_tokens: thinking },
        total_tokens: input + output + thinking,
      };
      return { status: 200, body: { choices: [{ message, finish_reason }], usage } };
    },
  };
}

export const RESPONSES: Wire = {
  prefix: "/v1",
  path: /^\/v1\/responses$/,
  read: ({ instructions, input, max_output_tokens, tools = [], tool_choice }) => ({
    system: instructions,
    user: input[0].content,
    maxOutputTokens: max_output_tokens,
    tools: tool_choice === "none" ? [] : tools.map(({ name }) => name),
    results: input.filter(({ type }) => type === "function_call_output").map(({ output }) => output),
  }),
  reject(request, server) {
    const { input, tools = [], text, model, reasoning, store } = request.body;
    const ids = (items, type) => items.filter((item) => item.type === type).map(({ call_id }) => call_id);
    const turns = input.flatMap(({ type }, start) => {
      if (type !== "reasoning") return [];
      const end = input.findIndex((item, index) => index > start && item.type === "function_call_output");
      const message = input.slice(start, end);
      const called = ids(message, "function_call");
      return { message, called, answered: ids(input.slice(end, end + called.length), "function_call_output") };
    });
    const fault =
      firstOf([...SAMPLING, "messages", "max_tokens", "response_format", "reasoning_effort"], request.body) ??
      strictFault(text.format.schema) ??
      tools
        .map((tool) => (tool.name ? tool.strict !== false && strictFault(tool.parameters) : "a nested tool"))
        .find(Boolean) ??
      historyFault(turns, server) ??
      ((model === "gpt-5-pro" && reasoning?.effort === "medium" && "this effort") ||
        (turns.length === 0 && ids(input, "function_call").length > 0 && "a call without its reasoning") ||
        (store !== false && "storing"));
    return accessFault(request, server) ?? (fault ? failure(400, `Not supported: ${fault}`) : undefined);
  },
  write({ text, calls, stop = "done", tokens }, server) {
    const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
    const said = (phase: string, words: string) => ({
      type: "message",
      role: "assistant",
      phase,
      content: [{ type: "output_text", text: words, annotations: [] }],
    });
    const items = [
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: crypto.randomUUID() },
      said("commentary", "Let me look."),
      ...withIds(calls).map(({ id, name, args }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: asText(args),
      })),
      ...(text ? [said("final_answer", text)] : []),
    ];
    server.sent.push(items);
    const reason = { truncated: "max_output_tokens", refused: "content_filter" }[stop] ?? stop;
    const ending = stop === "done" ? { status: "completed" } : { status: "incomplete", incomplete_details: { reason } };
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output + thinking,
    };
    return { status: 200, body: { object: "response", output: items, usage, ...ending } };
  },
};

const MISTRAL_FIELDS = ["model", "messages", "max_tokens", "response_format", "tools"];

export const CHAT_WIRES = {
  openai: chatWire(
    (body) =>
      firstOf([...SAMPLING, "max_tokens"], body) ??
      (body.tools
        ? THINKS_WITHOUT_TOOLS.test(body.model) && "function tools with reasoning_effort. Use /v1/responses instead."
        : strictFault(body.response_format.json_schema?.schema)),
  ),
  deepseek: chatWire(
    ({ response_format, messages }) =>
      (response_format && response_format.type !== "json_object" && "this response_format") ||
      (!/json/i.test(JSON.stringify(messages)) && "a prompt without the word json"),
  ),
  mistral: chatWire(
    (body) =>
      Object.keys(body).find((field) => !MISTRAL_FIELDS.includes(field)) ??
      (/tool user/.test(body.messages.map(({ role }) => role).join(" ")) && "role 'user' after role 'tool'"),
    422,
  ),
  cohere: chatWire(
    (body) =>
      firstOf(["store", "tool_choice", "stream_options", "max_completion_tokens"], body) ??
      partsOf(body.response_format?.schema ?? {})
        .map((part) => firstOf([...BOUNDS, "anyOf", "additionalProperties"], part))
        .find(Boolean),
  ),
  "openai-compatible": chatWire(() => undefined),
};
