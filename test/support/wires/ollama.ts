// Ollama's own API.
import { chatHistoryFault, readChat, TOKENS, UNKNOWN_MODEL, type Wire } from "./wire.ts";

export const ollama: Wire = {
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
