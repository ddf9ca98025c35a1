// Each service's wire format, and what the real one is documented or reported to reject.
import type { ProviderName } from "../../src/config/provider-names.ts";
import type { ModelRequest, ModelServer } from "./model-server.ts";

export interface Answer {
  text: string;
  /** One of the first three, or a reason in the service's own words. */
  stop?: "done" | "truncated" | "refused" | (string & {});
  /** `input` includes `cached`. `thinking` comes on top of `output`. */
  tokens?: Partial<typeof TOKENS>;
}
export type HttpAnswer = { status: number; headers?: Record<string, string>; body?: unknown };

interface Wire {
  prefix: string;
  path: RegExp;
  read(body): Pick<ModelRequest, "system" | "user" | "maxOutputTokens">;
  reject(request, server: ModelServer): HttpAnswer | undefined;
  write(answer: Answer): HttpAnswer;
  otherRoute?(url: string, body, server: ModelServer): HttpAnswer | undefined;
}

/** The one model that no server knows. */
export const UNKNOWN_MODEL = "no-such-model";
const TOKENS = { input: 1000, cached: 0, output: 100, thinking: 0 };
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

function readChat(body) {
  const content = (role: string) => body.messages.find((message) => message.role === role)?.content;
  const maxOutputTokens = body.max_completion_tokens ?? body.max_tokens ?? body.options?.num_predict;
  return { system: body.system ?? content("system"), user: content("user"), maxOutputTokens };
}

function chatWire(fault: (body) => string | false | undefined, status = 400): Wire {
  return {
    prefix: "/v1",
    path: /^\/v1\/chat\/completions$/,
    read: readChat,
    otherRoute: (url) => (url === "/v1/models" ? { status: 200, body: { data: [{ id: "test-model" }] } } : undefined),
    reject({ headers, body }, { key }) {
      const sent = headers.authorization?.replace("Bearer ", "");
      if (sent !== key) return failure(401, `Incorrect API key provided: ${sent}.`, { code: "invalid_api_key" });
      if (body.model === UNKNOWN_MODEL) return failure(404, `The model ${body.model} does not exist`);
      const found = fault(body);
      return found ? failure(status, `Not supported: ${found}`) : undefined;
    },
    write({ text, stop = "done", tokens }) {
      const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
      const finish_reason = { done: "stop", truncated: "length", refused: "content_filter" }[stop] ?? stop;
      const usage = {
        prompt_tokens: input,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: output + thinking,
        completion_tokens_details: { reasoning_tokens: thinking },
        total_tokens: input + output + thinking,
      };
      return {
        status: 200,
        body: { choices: [{ message: { role: "assistant", content: text }, finish_reason }], usage },
      };
    },
  };
}

export function eventStream(...events): HttpAnswer {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return { status: 200, headers: { "content-type": "text/event-stream" }, body };
}

const anthropic: Wire = {
  prefix: "",
  path: /^\/v1\/messages$/,
  read: readChat,
  reject({ headers, body }, { key }) {
    const sent = headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", "");
    if (sent !== key) return failure(401, "invalid x-api-key", { type: "authentication_error" });
    if (body.model === UNKNOWN_MODEL) return failure(404, `model: ${body.model}`, { type: "not_found_error" });
    const fault =
      firstOf([...SAMPLING, "tool_choice", "thinking"], body) ??
      strictFault(body.output_config?.format.schema) ??
      (body.messages.at(-1).role !== "user" && "prefill");
    return fault ? failure(400, `Not supported: ${fault}`, { type: "invalid_request_error" }) : undefined;
  },
  write({ text, stop = "done", tokens }) {
    const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
    const stop_reason = { done: "end_turn", truncated: "max_tokens", refused: "refusal" }[stop] ?? stop;
    const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: 1 };
    const block = (index: number, type: string, content: string) => [
      { type: "content_block_start", index, content_block: { type, [type]: "" } },
      { type: "content_block_delta", index, delta: { type: `${type}_delta`, [type]: content } },
      { type: "content_block_stop", index },
    ];
    return eventStream(
      { type: "message_start", message: { type: "message", role: "assistant", content: [], usage } },
      ...block(0, "thinking", "Let me look."),
      ...(text ? block(1, "text", text) : []),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: output + thinking } },
      { type: "message_stop" },
    );
  },
};

const gemini: Wire = {
  prefix: "",
  path: /^\/v1beta\/models\/[^/]+:generateContent$/,
  read: (body) => ({
    system: body.systemInstruction.parts[0].text,
    user: body.contents[0].parts[0].text,
    maxOutputTokens: body.generationConfig.maxOutputTokens,
  }),
  reject({ url, headers, body }, { key }) {
    if (headers["x-goog-api-key"] !== key) return failure(400, "API key not valid. Please pass a valid API key.");
    if (url.includes(UNKNOWN_MODEL)) return failure(404, `models/${UNKNOWN_MODEL} is not found for API version v1beta`);
    const { responseMimeType, responseJsonSchema } = body.generationConfig;
    const isValid = body.contents.at(-1).role === "user" && responseMimeType === "application/json";
    return isValid && !strictFault(responseJsonSchema) ? undefined : failure(400, "Invalid argument");
  },
  write({ text, stop = "done", tokens }) {
    const { input, cached, output, thinking } = { ...TOKENS, ...tokens };
    const finishReason = { done: "STOP", truncated: "MAX_TOKENS", refused: "SAFETY" }[stop] ?? stop;
    const parts = [{ text: "Let me look.", thought: true }, { text }];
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
  reject({ body, system, user }) {
    const tokens = (system + user).replace(/\D{1,4}/g, ".").length;
    const isRefused = tokens > (body.options?.num_ctx ?? 4096) && body.truncate === false;
    return isRefused ? { status: 400, body: { error: "the input length exceeds the context length" } } : undefined;
  },
  write({ text, stop = "done", tokens }) {
    const { input, output, thinking } = { ...TOKENS, ...tokens };
    const done_reason = { done: "stop", truncated: "length" }[stop] ?? stop;
    const message = { role: "assistant", content: text, thinking: "Let me look." };
    const body = { message, done: true, done_reason, prompt_eval_count: input, eval_count: output + thinking };
    return { status: 200, body };
  },
};

const MISTRAL_FIELDS = ["model", "messages", "max_tokens", "response_format"];

export const WIRES: Record<ProviderName, Wire> = {
  anthropic,
  gemini,
  ollama,
  openai: chatWire(
    (body) => firstOf([...SAMPLING, "max_tokens"], body) ?? strictFault(body.response_format.json_schema?.schema),
  ),
  deepseek: chatWire(
    ({ response_format, messages }) =>
      (response_format.type !== "json_object" && "this response_format") ||
      (!/json/i.test(JSON.stringify(messages)) && "a prompt without the word json"),
  ),
  mistral: chatWire((body) => Object.keys(body).find((field) => !MISTRAL_FIELDS.includes(field)), 422),
  cohere: chatWire(
    (body) =>
      firstOf(["store", "tool_choice", "stream_options", "max_completion_tokens"], body) ??
      partsOf(body.response_format.schema)
        .map((part) => firstOf([...BOUNDS, "anyOf", "additionalProperties"], part))
        .find(Boolean),
  ),
  "openai-compatible": chatWire(() => undefined),
};
