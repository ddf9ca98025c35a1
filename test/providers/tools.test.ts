// Tool calls over several turns, through each real SDK. The servers refuse a history that was changed or left unanswered.
import { describe, expect, test } from "vitest";
import { API_NAMES } from "../../src/config/provider-names.ts";
import { priceOf } from "../../src/providers/prices.ts";
import { startModelServer, toolCall } from "../support/model-server.ts";
import { ask, failureOf } from "./ask.ts";

const parameters = {
  type: "object",
  properties: { path: { type: "string" }, line: { type: "integer" } },
  required: ["path"],
};
const definitions = [{ name: "read_file", description: "Reads a file.", parameters }];

const askWithTools = (server, turns = [], { finalAsk, settings } = {}) =>
  ask(server, { settings, prompt: { tools: { definitions, turns, finalAsk } } });

function answered({ pending }) {
  const results = pending.calls.map((call) => ({
    ...call,
    text: `in ${call.args.path}`,
    isError: call.args.path === "b",
  }));
  return { message: pending.message, results };
}

describe.each(API_NAMES)("%s", (provider) => {
  test("calls tools, gets its own turns back with their results, and answers when asked to", async () => {
    const calls = ["a", "b"].map((path) => ({ name: "read_file", args: { path } }));
    const server = (await startModelServer(provider)).reply(
      { text: "", calls },
      toolCall("read_file", { path: "c" }),
      "{}",
    );

    const first = await askWithTools(server);
    expect(first).toMatchObject({ stop: "done", pending: { calls } });
    const second = await askWithTools(server, [answered(first)]);
    const last = await askWithTools(server, [first, second].map(answered), { finalAsk: "Answer now." });

    expect(last).toEqual({ text: "{}", stop: "done", usage: expect.anything() });
    expect(server.requests).toMatchObject([
      { tools: ["read_file"], results: [] },
      { tools: ["read_file"], results: ["in a", "in b"] },
      { tools: [], results: ["in a", "in b", "in c"], raw: expect.stringContaining("Answer now.") },
    ]);
    expect(server.requests[2]?.raw).toMatch(/json_schema|json_object|responseJsonSchema|"format"/);
  });

  test.each(["truncated", "schema_enforcement_failed"])("the calls of a reply that is %s are not run", async (stop) => {
    const server = (await startModelServer(provider)).reply({ ...toolCall("read_file", { path: "a" }), stop });
    expect(await askWithTools(server)).not.toHaveProperty("pending");
  });
});

describe("Anthropic", () => {
  test("caches a conversation, keeps its tools to the end, and prices the cache's writes", async () => {
    const call = { ...toolCall("read_file", { path: "b" }), tokens: { input: 1000, written: 1000, output: 0 } };
    const server = (await startModelServer("anthropic")).reply(call, "{}");
    const first = await askWithTools(server);
    await askWithTools(server, [answered(first)], { finalAsk: "Answer now." });
    await ask(server);

    const [opening, final, plain] = server.requests.map(({ body }) => body);
    const { tools, output_config } = opening;
    expect(final).toMatchObject({ tools, output_config, cache_control: { type: "ephemeral" } });
    expect(final.messages.at(-1).content).toMatchObject([{ type: "tool_result", is_error: true }, { type: "text" }]);
    expect(plain).not.toHaveProperty("cache_control");
    const price = await priceOf({ provider: "anthropic", model: "claude-opus-5-5" }, first.usage, { providers: {} });
    expect(price).toBeCloseTo(1.25 * 0.004, 6);
  });

  test("a paused turn goes back by itself", async () => {
    const server = (await startModelServer("anthropic")).reply({ text: "So far", stop: "pause_turn" }, "{}");
    expect(await askWithTools(server, [answered(await askWithTools(server))])).toMatchObject({ text: "{}" });
    expect(server.requests[1]?.body.messages.at(-1).role).toBe("assistant");
  });
});

describe("OpenAI", () => {
  const settings = { model: "gpt-5.6-luna" };

  test("tools go through Responses, under one cache key", async () => {
    const server = (await startModelServer("openai")).reply(toolCall("read_file", { path: "a" }), "{}");
    await askWithTools(server, [answered(await askWithTools(server, [], { settings }))], { settings });
    const { prompt_cache_key } = server.requests[0].body;
    const body = { prompt_cache_key, reasoning: { effort: "medium" }, include: ["reasoning.encrypted_content"] };
    expect(prompt_cache_key).toHaveLength(64);
    expect(server.requests).toMatchObject([0, 1].map(() => ({ url: "/v1/responses", body })));
  });

  test("a server with Chat alone holds the whole conversation there", async () => {
    const server = (await startModelServer("openai")).reply(toolCall("read_file", { path: "a" }), "{}");
    server.hasResponsesApi = false;
    expect(await askWithTools(server, [answered(await askWithTools(server))])).toMatchObject({ text: "{}" });
    expect(server.requests[1]).toMatchObject({ url: "/v1/chat/completions", results: ["in a"] });

    const prompt = { tools: { definitions, turns: [] } };
    expect(await failureOf(server, { settings, prompt })).toMatchObject({ kind: "rejected" });
  });

  test.each([
    ['{"path": ', '{"path": '],
    ["", {}],
  ])("arguments %j reach the tool as %j", async (sent, args) => {
    const server = (await startModelServer("openai")).reply(toolCall("read_file", sent));
    expect((await askWithTools(server)).pending.calls).toMatchObject([{ args }]);
  });
});

test("Ollama keeps one context for a conversation, and is not sent tools that its model lacks", async () => {
  const server = (await startModelServer("ollama")).reply(toolCall("read_file", { path: "a".repeat(40_000) }), "{}");
  await askWithTools(server, [answered(await askWithTools(server))]);
  expect(server.requests.map(({ body }) => body.options.num_ctx)).toEqual([32_768, 32_768]);

  server.ollama.capabilities = ["completion"];
  expect(await failureOf(server, { prompt: { tools: { definitions, turns: [] } } })).toMatchObject({
    kind: "no-tools",
  });
  expect(server.requests).toHaveLength(2);
});

test.each([
  [404, "No endpoints found that support tool use."],
  [500, "tools param requires --jinja flag"],
  [400, "registry.ollama.ai/library/tiny does not support tools"],
])("a compatible server's %i %j means that it has no tools", async (status, message) => {
  const server = (await startModelServer()).reply({ status, body: { error: { message } } });
  expect(await failureOf(server, { prompt: { tools: { definitions, turns: [] } } })).toMatchObject({
    kind: "no-tools",
  });
});
