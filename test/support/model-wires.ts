// Each service's wire format, and what the real one is documented or reported to reject.
import { isDeepStrictEqual } from "node:util";
import type { ApiName } from "../../src/config/provider-names.ts";
import type { ModelRequest, ModelServer } from "./model-server.ts";

export interface Answer {
  text: string;
  /** Tools to call. Arguments that are a string are sent as they are, where the service sends text. */
  calls?: { name: string; args: unknown }[];
  /** One of the first three, or a reason in the service's own words. */
  stop?: "done" | "truncated" | "refused" | (string & {});
  /** `input` includes `cached`, and `written` to the cache. `thinking` comes on top of `output`. */
  tokens?: Partial<typeof TOKENS>;
}
export type HttpAnswer = { status: number; headers?: Record<string, string>; body?: unknown };

interface Wire {
  prefix: string;
  path: RegExp;
  read(body): Pick<ModelRequest, "system" | "user" | "maxOutputTokens" | "tools" | "results">;
  reject(request, server: ModelServer): HttpAnswer | undefined;
  write(answer: Answer, server: ModelServer): HttpAnswer;
  otherRoute?(url: string, body, server: ModelServer): HttpAnswer | undefined;
}

/** The one model that no server knows. */
export const UNKNOWN_MODEL = "no-such-model";
const TOKENS = { input: 1000, cached: 0, written: 0, output: 100, thinking: 0 };
const SAMPLING = ["temperature", "top_p", "top_k"];
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength", "maxItems", "pattern", "$schema", "oneOf", "allOf"];

const failure = (status: number, message: string, extra = {}) => ({ status, body: { error: { message, ...extra } } });
const firstOf = (names: string[], object) => names.find((name) => name in object);

function partsOf(schema) {
  const parts = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items ?? []].flat();
  return [schema, ...parts.flatMap(partsOf)];
}

function strictFault(schema) {
  if (schema?.type !== "object") return "the root must be an object";
  const isLoose = (part) =>
    part.properties &&
    (part.additionalProperties !== false || part.required?.length !== Object.keys(part.properties).length);
  if (partsOf(schema).some(isLoose)) return "an object must require every property and allow no other";
  return partsOf(schema)
    .map((part) => firstOf(BOUNDS, part))
    .find(Boolean);
}

const withIds = (calls: Answer["calls"] = []) => calls.map((call) => ({ ...call, id: `call_${crypto.randomUUID()}` }));
const asText = (args: unknown) => (typeof args === "string" ? args : JSON.stringify(args));
/** Chat refuses these models tools while they think, and they think unless told not to. */
const THINKS_WITHOUT_TOOLS = /^gpt-5\.[4-9]/;
const RESPONSES_ONLY = /^(gpt-5-pro|gpt-5-codex|o3-pro|computer-use-preview)$/;

/** A message of the model must come back as it was sent, and each of its calls must be answered next, in order. */
function historyFault(turns: { message: unknown; called: unknown[]; answered: unknown[] }[], { sent }: ModelServer) {
  if (turns.some(({ message }) => !sent.some((each) => isDeepStrictEqual(each, message)))) return "a changed message";
  return turns.some(({ called, answered }) => !isDeepStrictEqual(called, answered))
    ? "a call without its result"
    : undefined;
}

function chatHistoryFault({ messages }, server: ModelServer, nameOf = (call) => call.id, field = "tool_call_id") {
  const turns = messages.flatMap((message, index) => {
    if (!message.tool_calls) return [];
    const next = messages.slice(index + 1, index + 1 + message.tool_calls.length);
    return { message, called: message.tool_calls.map(nameOf), answered: next.map((result) => result[field]) };
  });
  return historyFault(turns, server);
}

function readChat(body) {
  const content = (role: string) => body.messages.find((message) => message.role === role)?.content;
  const maxOutputTokens = body.max_completion_tokens ?? body.max_tokens ?? body.options?.num_predict;
  // A schema holds every token of the reply, so the model has no way to write a call.
  const tools = body.response_format || body.format ? [] : (body.tools ?? []).map((tool) => tool.function?.name);
  const results = body.messages.filter(({ role }) => role === "tool").map((message) => message.content);
  return { system: body.system ?? content("system"), user: content("user"), maxOutputTokens, tools, results };
}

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

export function eventStream(...events): HttpAnswer {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return { status: 200, headers: { "content-type": "text/event-stream" }, body };
}

function thinkingFault({ model, thinking, max_tokens }) {
  if (thinking?.type === "adaptive") return /-(4-[6-9]|[5-9])\b(?<!-4-5)/.test(model) ? undefined : "adaptive thinking";
  const fits = /-4-[0-6]/.test(model) && thinking?.budget_tokens >= 1024 && thinking.budget_tokens < max_tokens;
  return !thinking || fits ? undefined : "this thinking budget";
}

const anthropic: Wire = {
  prefix: "",
  path: /^\/v1\/messages$/,
  read: (body) => ({
    ...readChat(body),
    tools: body.tool_choice?.type === "none" ? [] : (body.tools ?? []).map(({ name }) => name),
    results: body.messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result")
      .map(({ content }) => content),
  }),
  reject({ headers, body }, server) {
    const { key } = server;
    const sent = headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", "");
    if (sent !== key) return failure(401, "invalid x-api-key", { type: "authentication_error" });
    if (body.model === UNKNOWN_MODEL) return failure(404, `model: ${body.model}`, { type: "not_found_error" });
    const turns = body.messages.flatMap(({ role, content }, index) => {
      if (role !== "assistant") return [];
      const called = content.filter(({ type }) => type === "tool_use").map(({ id }) => id);
      const next = body.messages[index + 1]?.content.slice(0, called.length) ?? [];
      return { message: content, called, answered: next.map(({ tool_use_id }) => tool_use_id) };
    });
    const fault =
      firstOf(body.tools ? SAMPLING : [...SAMPLING, "tool_choice"], body) ??
      thinkingFault(body) ??
      strictFault(body.output_config?.format.schema) ??
      historyFault(turns, server);
    return fault ? failure(400, `Not supported: ${fault}`, { type: "invalid_request_error" }) : undefined;
  },
  write({ text, calls, stop = "done", tokens }, server) {
    const { input, cached, written, output, thinking } = { ...TOKENS, ...tokens };
    const done = calls ? "tool_use" : "end_turn";
    const stop_reason = { done, truncated: "max_tokens", refused: "refusal" }[stop] ?? stop;
    const usage = {
      input_tokens: input - cached - written,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: written,
      output_tokens: 1,
    };
    const blocks = [
      { type: "thinking", thinking: "Let me look.", signature: crypto.randomUUID() },
      { type: "redacted_thinking", data: crypto.randomUUID() },
      ...(text ? [{ type: "text", text }] : []),
      ...withIds(calls).map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
    ];
    server.sent.push(blocks);
    return eventStream(
      { type: "message_start", message: { type: "message", role: "assistant", content: [], usage } },
      ...blocks.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: output + thinking } },
      { type: "message_stop" },
    );
  },
};

/** A block starts empty, and its content follows in deltas. */
function blockEvents(block, index: number) {
  const { text, thinking, signature, input } = block;
  const [empty, ...deltas] = {
    text: [{ text: "" }, { type: "text_delta", text }],
    thinking: [
      { thinking: "", signature: "" },
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature },
    ],
    tool_use: [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }],
  }[block.type] ?? [{}];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

const gemini: Wire = {
  prefix: "",
  path: /^\/v1beta\/models\/[^/]+:generateContent$/,
  read: (body) => ({
    system: body.systemInstruction.parts[0].text,
    user: body.contents[0].parts[0].text,
    maxOutputTokens: body.generationConfig.maxOutputTokens,
    tools: (body.tools?.[0].functionDeclarations ?? []).map(({ name }) => name),
    results: body.contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse }) => Object.values(functionResponse?.response ?? {})),
  }),
  reject({ url, headers, body }, server) {
    const { key } = server;
    if (headers["x-goog-api-key"] !== key) return failure(400, "API key not valid. Please pass a valid API key.");
    if (url.includes(UNKNOWN_MODEL)) return failure(404, `models/${UNKNOWN_MODEL} is not found for API version v1beta`);
    const { responseMimeType, responseJsonSchema } = body.generationConfig;
    const named = (parts, field: string) =>
      parts.flatMap((part) => (part[field] ? [[part[field].id, part[field].name]] : []));
    const turns = body.contents.flatMap((message, index) => {
      if (message.role !== "model") return [];
      const answered = named(body.contents[index + 1]?.parts ?? [], "functionResponse");
      return { message, called: named(message.parts, "functionCall"), answered };
    });
    const isJson = responseMimeType === "application/json" && !strictFault(responseJsonSchema);
    const isValid = body.contents.at(-1).role === "user" && (body.tools ? !responseMimeType : isJson);
    return isValid && !historyFault(turns, server) ? undefined : failure(400, "Invalid argument");
  },
  write({ text, calls, stop = "done", tokens }, server) {
    const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
    const finishReason = { done: "STOP", truncated: "MAX_TOKENS", refused: "SAFETY" }[stop] ?? stop;
    // Of several calls, only the first is signed.
    const called = withIds(calls).map((functionCall, index) => ({
      functionCall,
      ...(index === 0 && { thoughtSignature: "c2lnbmVk" }),
    }));
    const parts = [{ text: "Let me look.", thought: true }, ...(calls ? called : [{ text }])];
    server.sent.push({ role: "model", parts });
    const usageMetadata = {
      promptTokenCount: input,
      cachedContentTokenCount: cached,
      candidatesTokenCount: output,
      thoughtsTokenCount: thinking,
    };
    return { status: 200, body: { candidates: [{ content: { role: "model", parts }, finishReason }], usageMetadata } };
  },
};

const ollama: Wire = {
  prefix: "",
  path: /^\/api\/chat$/,
  read: readChat,
  otherRoute(url, { model }, server) {
    if (url === "/api/tags") return { status: 200, body: { models: [{ name: "test-model" }] } };
    if (url !== "/api/show") return undefined;
    if (model === UNKNOWN_MODEL) return { status: 404, body: { error: `model '${model}' not found` } };
    const { capabilities, contextLength } = server.ollama;
    const model_info = { "general.architecture": "llama", "llama.context_length": contextLength };
    return { status: 200, body: { capabilities, model_info } };
  },
  // Here a digit is a token, as it is for many models, and other text has four characters to one.
  reject({ body, system, user, results }, server) {
    const lacksTools = body.tools && !server.ollama.capabilities.includes("tools") && "does not support tools";
    const fault = lacksTools || chatHistoryFault(body, server, (call) => call.function.name, "tool_name");
    if (fault) return { status: 400, body: { error: fault } };
    const tokens = [system, user, ...results].join("").replace(/\D{1,4}/g, ".").length;
    const isRefused = tokens > (body.options?.num_ctx ?? 4096) && body.truncate === false;
    return isRefused ? { status: 400, body: { error: "the input length exceeds the context length" } } : undefined;
  },
  write({ text, calls, stop = "done", tokens }, server) {
    const { input, output, thinking } = { ...TOKENS, ...tokens };
    const done_reason = { done: "stop", truncated: "length" }[stop] ?? stop;
    const tool_calls = calls?.map(({ name, args }) => ({ function: { name, arguments: args } }));
    const message = { role: "assistant", content: text, thinking: "Let me look.", ...(calls && { tool_calls }) };
    server.sent.push(message);
    const body = { message, done: true, done_reason, prompt_eval_count: input, eval_count: output + thinking };
    return { status: 200, body };
  },
};

const MISTRAL_FIELDS = ["model", "messages", "max_tokens", "response_format", "tools"];

export const WIRES: Record<ApiName, Wire> = {
  anthropic,
  gemini,
  ollama,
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
