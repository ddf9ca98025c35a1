// What the wire formats share.
import { isDeepStrictEqual } from "node:util";
import type { ModelRequest, ModelServer } from "../model-server.ts";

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

export interface Wire {
  prefix: string;
  path: RegExp;
  read(body): Pick<ModelRequest, "system" | "user" | "maxOutputTokens" | "tools" | "results">;
  reject(request, server: ModelServer): HttpAnswer | undefined;
  write(answer: Answer, server: ModelServer): HttpAnswer;
  otherRoute?(url: string, body, server: ModelServer): HttpAnswer | undefined;
}

/** The one model that no server knows. */
export const UNKNOWN_MODEL = "no-such-model";
export const TOKENS = { input: 1000, cached: 0, written: 0, output: 100, thinking: 0 };
export const SAMPLING = ["temperature", "top_p", "top_k"];
export const BOUNDS = [
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
  "maxItems",
  "pattern",
  "$schema",
  "oneOf",
  "allOf",
];

export const failure = (status: number, message: string, extra = {}) => ({
  status,
  body: { error: { message, ...extra } },
});
export const firstOf = (names: string[], object) => names.find((name) => name in object);

export function partsOf(schema) {
  const parts = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items ?? []].flat();
  return [schema, ...parts.flatMap(partsOf)];
}

export function strictFault(schema) {
  if (schema?.type !== "object") return "the root must be an object";
  const isLoose = (part) =>
    part.properties &&
    (part.additionalProperties !== false || part.required?.length !== Object.keys(part.properties).length);
  if (partsOf(schema).some(isLoose)) return "an object must require every property and allow no other";
  return partsOf(schema)
    .map((part) => firstOf(BOUNDS, part))
    .find(Boolean);
}

export const withIds = (calls: Answer["calls"] = []) =>
  calls.map((call) => ({ ...call, id: `call_${crypto.randomUUID()}` }));
export const asText = (args: unknown) => (typeof args === "string" ? args : JSON.stringify(args));

/** A message of the model must come back as it was sent, and each of its calls must be answered next, in order. */
export function historyFault(
  turns: { message: unknown; called: unknown[]; answered: unknown[] }[],
  { sent }: ModelServer,
) {
  if (turns.some(({ message }) => !sent.some((each) => isDeepStrictEqual(each, message)))) return "a changed message";
  return turns.some(({ called, answered }) => !isDeepStrictEqual(called, answered))
    ? "a call without its result"
    : undefined;
}

export function chatHistoryFault(
  { messages },
  server: ModelServer,
  nameOf = (call) => call.id,
  field = "tool_call_id",
) {
  const turns = messages.flatMap((message, index) => {
    if (!message.tool_calls) return [];
    const next = messages.slice(index + 1, index + 1 + message.tool_calls.length);
    return { message, called: message.tool_calls.map(nameOf), answered: next.map((result) => result[field]) };
  });
  return historyFault(turns, server);
}

export function readChat(body) {
  const content = (role: string) => body.messages.find((message) => message.role === role)?.content;
  const maxOutputTokens = body.max_completion_tokens ?? body.max_tokens ?? body.options?.num_predict;
  // A schema holds every token of the reply, so the model has no way to write a call.
  const tools = body.response_format || body.format ? [] : (body.tools ?? []).map((tool) => tool.function?.name);
  const results = body.messages.filter(({ role }) => role === "tool").map((message) => message.content);
  return { system: body.system ?? content("system"), user: content("user"), maxOutputTokens, tools, results };
}

export function eventStream(...events): HttpAnswer {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return { status: 200, headers: { "content-type": "text/event-stream" }, body };
}
