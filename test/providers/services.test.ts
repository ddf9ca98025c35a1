// What is particular to one service.
import { once } from "node:events";
import http from "node:http";
import { describe, expect, test } from "vitest";
import { proxyFor } from "../../src/providers/transport.ts";
import { startModelServer } from "../support/model-server.ts";
import { eventStream } from "../support/model-wires.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { ask, failureOf, NOW } from "./ask.ts";

const chatReply = (choice, usage?) => ({ status: 200, body: { choices: [choice], usage } });
const refusal = (status, message) => ({ status, headers: NOW, body: { error: { message } } });

describe("Anthropic", () => {
  const begun = { type: "message_start", message: { role: "assistant", content: [], usage: { input_tokens: 1 } } };

  test.each([
    [
      "is overloaded",
      eventStream(begun, { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }),
    ],
    ["ends early", eventStream(begun)],
  ])("is asked again when its stream %s", async (_, broken) => {
    const server = (await startModelServer("anthropic")).reply(broken, "{}");
    expect(await ask(server)).toMatchObject({ text: "{}", stop: "done" });
  });

  test.each([
    ["invalid_request_error", "rejected"],
    ["billing_error", "credit"],
    ["permission_error", "forbidden"],
  ])("a lasting %s in its stream is not sent again", async (type, kind) => {
    const broken = eventStream(begun, { type: "error", error: { type, message: "No" } });
    const server = (await startModelServer("anthropic")).reply(broken);
    expect(await failureOf(server)).toMatchObject({ kind });
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ["claude-opus-5-5", 16_384, { type: "adaptive" }],
    ["claude-sonnet-4-6", 16_384, { type: "adaptive" }],
    ["claude-haiku-4-5-20251001", 16_384, { type: "enabled", budget_tokens: 8192 }],
    ["claude-haiku-4-5", 1024, undefined],
    ["a-gateway-alias", 16_384, undefined],
  ])("%s with %i tokens thinks as %j", async (model, maxOutputTokens, thinking) => {
    const server = await startModelServer("anthropic");
    await ask(server, { settings: { model }, prompt: { maxOutputTokens } });
    expect(server.requests[0]?.body.thinking).toEqual(thinking);
  });

  test.each([
    ["model_context_window_exceeded", "truncated"],
    ["schema_enforcement_failed", "other"],
  ])("%s is %s", async (reason, stop) => {
    expect(await ask((await startModelServer("anthropic")).reply({ text: "{", stop: reason }))).toMatchObject({ stop });
  });

  test("takes a limit above the SDK's bound for a reply that is not streamed", async () => {
    const server = await startModelServer("anthropic");
    await ask(server, { settings: { model: "claude-opus-5-5" }, prompt: { maxOutputTokens: 32_768 } });
    expect(server.requests[0]?.maxOutputTokens).toBe(32_768);
  });
});

describe("OpenAI", () => {
  test("is told not to store the code, and only a thinking model is given an effort", async () => {
    const server = await startModelServer("openai");
    await ask(server, { settings: { model: "gpt-5.4-mini" } });
    await ask(server, { settings: { model: "gpt-4o" }, prompt: { maxOutputTokens: 99_999 } });
    expect(server.requests[0]?.body).toMatchObject({ store: false, reasoning_effort: "medium" });
    expect(server.requests[1]?.body).not.toHaveProperty("reasoning_effort");
    expect(server.requests[1]?.maxOutputTokens).toBe(16_384);
  });

  test.each([
    ["gpt-5-pro", ["/v1/responses"]],
    ["gpt-5-codex", ["/v1/responses"]],
    ["computer-use-preview", ["/v1/chat/completions", "/v1/responses"]],
  ])("%s, which Chat does not serve, is reached through Responses", async (model, urls) => {
    const server = (await startModelServer("openai")).reply({ text: "{}", tokens: { cached: 400, thinking: 70 } });
    const usage = { input_tokens: 1000, output_tokens: 170, cached_input_tokens: 400 };
    expect(await ask(server, { settings: { model } })).toEqual({ text: "{}", stop: "done", usage });
    expect(server.requests.map(({ url }) => url)).toEqual(urls);
  });

  test.each(["truncated", "refused"])("Responses tells a reply that is %s", async (stop) => {
    const server = (await startModelServer("openai")).reply({ text: "{", stop });
    expect(await ask(server, { settings: { model: "o3-pro" } })).toMatchObject({ text: "{", stop });
  });

  test.each(["gpt-5.4-mini", "gemini-2.5-pro", "gpt-5.2-codex"])(
    "a gateway with Chat alone serves %s",
    async (model) => {
      const server = (await startModelServer("openai")).reply("{}");
      server.hasResponsesApi = false;
      expect(await ask(server, { settings: { model } })).toMatchObject({ text: "{}", stop: "done" });
    },
  );

  test("a refusal that ends in stop is a refusal", async () => {
    const reply = chatReply({ message: { content: null, refusal: "No." }, finish_reason: "stop" });
    expect(await ask((await startModelServer("openai")).reply(reply))).toMatchObject({ text: "No.", stop: "refused" });
  });
});

describe("Gemini", () => {
  test("a blocked prompt is a refusal", async () => {
    const blocked = { status: 200, body: { promptFeedback: { blockReason: "SAFETY" } } };
    expect(await ask((await startModelServer("gemini")).reply(blocked))).toMatchObject({ text: "", stop: "refused" });
  });

  test("a language that it does not support is a refusal", async () => {
    const server = (await startModelServer("gemini")).reply({ text: "", stop: "LANGUAGE" });
    expect(await ask(server)).toMatchObject({ stop: "refused" });
  });

  test("the SDK does not go on by itself at our cost", async () => {
    const candidate = {
      content: { parts: [{ text: "{" }] },
      finishReason: "CONTINUATION",
      continuationToken: "bW9yZQ==",
    };
    const server = (await startModelServer("gemini")).reply({ status: 200, body: { candidates: [candidate] } }, "}");
    expect(await ask(server)).toMatchObject({ stop: "truncated" });
    expect(server.requests).toHaveLength(1);
  });

  test("a long delay in the body ends the wait at once", async () => {
    const body = { error: { message: "Quota", details: [{ retryDelay: "3600s" }] } };
    const server = (await startModelServer("gemini")).reply({ status: 429, body });
    expect(await failureOf(server)).toMatchObject({ kind: "rate-limit" });
    expect(server.requests).toHaveLength(1);
  });
});

describe("Ollama", () => {
  const contexts = (server) => server.requests.map(({ body }) => body.options.num_ctx);

  test("gets a context that fits the prompt, and the largest when the estimate was low", async () => {
    const server = await startModelServer("ollama");
    await ask(server);
    await ask(server, { prompt: { user: "word ".repeat(6000) } });
    await ask(server, { prompt: { user: "1".repeat(9000) } });
    expect(contexts(server)).toEqual([8192, 16_384, 8192, 32_768]);
  });

  test("is never asked for more context than the model has", async () => {
    const server = await startModelServer("ollama");
    server.ollama.contextLength = 2048;
    expect(await failureOf(server, { prompt: { user: "1".repeat(3000) } })).toMatchObject({ kind: "too-long" });
    expect(contexts(server)).toEqual([2048]);
  });

  test("an older server that cuts the prompt is caught", async () => {
    const server = await startModelServer("ollama");
    server.reply(({ body }) => ({ text: "{}", tokens: { input: Object(body.options).num_ctx } }));
    expect(await failureOf(server)).toMatchObject({ kind: "too-long" });
  });

  test("a model that thinks gets room for it, and then double", async () => {
    const server = (await startModelServer("ollama")).reply(
      { text: "", stop: "truncated", tokens: { output: 16_384 } },
      "{}",
    );
    server.ollama.capabilities.push("thinking");
    await ask(server);
    expect(server.requests.map((request) => request.maxOutputTokens)).toEqual([16_384, 32_768]);
  });
});

describe("servers that imitate OpenAI", () => {
  test("Mistral's chunks are joined without the thinking", async () => {
    const content = [
      { type: "thinking", thinking: [] },
      { type: "text", text: "{" },
    ];
    const server = (await startModelServer("mistral")).reply(
      chatReply({ message: { content }, finish_reason: "model_length" }),
    );
    expect(await ask(server)).toMatchObject({ text: "{", stop: "truncated" });
  });

  test("DeepSeek's cache hits count, and so does thinking that only a total shows", async () => {
    const usage = { prompt_tokens: 50, prompt_cache_hit_tokens: 20, completion_tokens: 5, total_tokens: 80 };
    const server = (await startModelServer("deepseek")).reply(chatReply({ message: {}, finish_reason: "stop" }, usage));
    expect((await ask(server)).usage).toEqual({ input_tokens: 50, cached_input_tokens: 20, output_tokens: 30 });
  });

  test("thoughts that are left in the text are thinking too", async () => {
    const server = (await startModelServer()).reply({ text: "<think>Hm", stop: "truncated" }, "<think>Hm.</think>{}");
    expect(await ask(server)).toMatchObject({ text: "{}", retries: 1 });
  });

  test.each([
    ["response_format json_schema is not available", { response_format: { type: "json_object" } }],
    ["Use 'max_completion_tokens' instead.", { max_completion_tokens: 1000 }],
  ])("one that says %j is asked as it wishes", async (message, wish) => {
    const server = (await startModelServer()).reply(refusal(400, message), "{}");
    expect(await ask(server)).toMatchObject({ text: "{}" });
    expect(server.requests[1]?.body).toMatchObject(wish);
  });

  test("one with no key is sent none", async () => {
    const server = await startModelServer();
    const error = await failureOf(server, { settings: { api_key: undefined }, env: { OPENAI_API_KEY: fake.stripe() } });
    expect(server.requests[0]?.headers).not.toHaveProperty("authorization");
    expect(error.message).toContain("asks for an API key");
  });

  test("an address without /v1 is told apart from an unknown model", async () => {
    const server = await startModelServer();
    const error = await failureOf(server, { settings: { base_url: new URL(server.url).origin } });
    expect(error.hint).toContain("usually ends in /v1");
  });
});

describe("failures", () => {
  test.each([
    [429, "You exceeded your current quota (insufficient_quota)", "credit", 1],
    [400, "Your credit balance is too low", "credit", 1],
    [429, "You have reached your API usage limits: enforced_spend_limit_reached", "credit", 1],
    [400, "You have reached your specified API usage limits.", "credit", 1],
    [402, "Pay up", "credit", 1],
    [403, "Not in your region", "forbidden", 1],
    [400, "prompt is too long: 250000 tokens > 200000 maximum", "too-long", 1],
    [400, "This model's maximum context length is 8192 tokens", "too-long", 1],
    [400, "The input token count (9) exceeds the maximum", "too-long", 1],
    [500, "exceed_context_size_error", "too-long", 1],
    [429, "Request too large for gpt-5.4-mini on tokens per min (TPM): Limit 30000", "too-long", 1],
    [429, "Too many tokens, please wait", "rate-limit", 5],
    [400, "Invalid model: large", "model", 1],
    [400, "Something else", "rejected", 1],
    [504, "Gateway timeout", "busy", 3],
  ])("%i %s is %s, after %i calls", async (status, message, kind, calls) => {
    const server = (await startModelServer()).reply(refusal(status, message));
    expect(await failureOf(server)).toMatchObject({ kind, message: expect.stringContaining(message) });
    expect(server.requests).toHaveLength(calls);
  });

  test("a broken connection is tried once more", async () => {
    const server = (await startModelServer()).reply({ drop: true });
    expect(await failureOf(server)).toMatchObject({ kind: "dropped" });
    expect(server.requests).toHaveLength(2);
  });

  test("a server's words are cut short, kept on one line, and cleared of the key in any form", async () => {
    const server = await startModelServer();
    const { key } = server;
    const echo = `bad \x1b[2J\nkey="${key}" ${key.slice(0, 8)}***${key.slice(-4)} ${"long ".repeat(9999)}`;
    const { message } = await failureOf(server.reply(refusal(400, echo)));
    expect(message).toContain("bad \ufffd[2J [key] [key] long");
    expect(message.length).toBeLessThan(400);
    expect(repeatsSecret(message, key)).toBe(false);
  });
});

test.each([
  ["https://api.example.com", {}, "http://proxy.example:3128"],
  ["http://api.example.com", {}, undefined],
  ["https://api.example.com", { NO_PROXY: "localhost, .Example.com" }, undefined],
  ["https://api.example.com", { no_proxy: "api.example.com" }, undefined],
  ["https://api.example.com", { NO_PROXY: "*" }, undefined],
  ["https://api.example.com", { NO_PROXY: "ample.com," }, "http://proxy.example:3128"],
])("the proxy for %s with %j is %s", (url, env, proxy) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: "proxy.example:3128", ...env })).toBe(proxy);
});

test("https goes through the proxy, and its refusal is told", async ({ onTestFinished }) => {
  const server = await startModelServer();
  const tunnels: unknown[] = [];
  const proxy = http.createServer().listen(0, "127.0.0.1");
  proxy.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");

  const env = { HTTPS_PROXY: `127.0.0.1:${Object(proxy.address()).port}` };
  const error = await failureOf(server, { env, settings: { base_url: server.url.replace("http", "https") } });
  expect(tunnels).toEqual([new URL(server.url).host]);
  expect(error).toMatchObject({ kind: "unreachable", message: expect.stringContaining("Proxy response (403)") });
});
