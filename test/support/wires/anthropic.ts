// Anthropic's Messages API.
import {
  eventStream,
  failure,
  firstOf,
  historyFault,
  readChat,
  SAMPLING,
  strictFault,
  TOKENS,
  UNKNOWN_MODEL,
  type Wire,
  withIds,
} from "./wire.ts";

function thinkingFault({ model, thinking, max_tokens }) {
  if (thinking?.type === "adaptive") return /-(4-[6-9]|[5-9])\b(?<!-4-5)/.test(model) ? undefined : "adaptive thinking";
  const fits = /-4-[0-6]/.test(model) && thinking?.budget_tokens >= 1024 && thinking.budget_tokens < max_tokens;
  return !thinking || fits ? undefined : "this thinking budget";
}

export const anthropic: Wire = {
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
