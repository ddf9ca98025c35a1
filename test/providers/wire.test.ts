// Every provider, through its real SDK, against a server that speaks its wire format.
import { inspect } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { API_NAMES } from "../../src/config/provider-names.ts";
import { startModelServer } from "../support/model-server.ts";
import { UNKNOWN_MODEL } from "../support/model-wires.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { ask, failureOf, NOW, PROMPT } from "./ask.ts";

describe.each(API_NAMES)("%s", (provider) => {
  const start = () => startModelServer(provider);

  test("sends the prompt unchanged, and returns the answer without the thinking", async () => {
    const server = (await start()).reply({ text: "{}", tokens: { input: 900, cached: 400, output: 30, thinking: 70 } });
    const usage = { input_tokens: 900, output_tokens: 100, cached_input_tokens: provider === "ollama" ? 0 : 400 };
    expect(await ask(server)).toEqual({ text: "{}", stop: "done", usage });
    expect(server.requests).toMatchObject([{ system: PROMPT.system, user: PROMPT.user, maxOutputTokens: 1000 }]);
  });

  test("calls a reply done only for the one success reason", async () => {
    const server = (await start()).reply(
      ...["truncated", "refused", "new_reason"].map((stop) => ({ text: "{", stop })),
    );
    const stops = [await ask(server), await ask(server), await ask(server)].map(({ stop }) => stop);
    expect(stops).toEqual(["truncated", provider === "ollama" ? "other" : "refused", "other"]);
  });

  test("retries a reply that is all thinking once, at double, and counts both", async () => {
    const server = (await start()).reply({ text: "", stop: "truncated", tokens: { output: 0, thinking: 1000 } });
    expect(await ask(server)).toMatchObject({ stop: "truncated", retries: 1, usage: { output_tokens: 2000 } });
    expect(server.requests.map((request) => request.maxOutputTokens)).toEqual([1000, 2000]);
  });

  test("waits out a rate limit and an overload, and says so", async () => {
    const server = (await start()).reply({ status: 429, headers: NOW }, { status: 529, headers: NOW }, "{}");
    const onWait = vi.fn();
    expect(await ask(server, { prompt: { onWait } })).toMatchObject({ text: "{}", stop: "done" });
    expect(onWait).toHaveBeenCalledTimes(2);
  });

  test("gives up on a rate limit that lasts", async () => {
    const server = (await start()).reply({ status: 429, headers: NOW });
    expect(await failureOf(server)).toMatchObject({ kind: "rate-limit" });
    expect(server.requests).toHaveLength(5);
  });

  test("names the place of a wrong key, and never the key", async () => {
    const api_key = fake.stripe();
    // Ollama has no keys of its own. A proxy in front of it may.
    const server = (await start()).reply({ status: 401, body: `unknown token ${api_key}` });
    const error = await failureOf(server, { settings: { api_key } });
    expect(error.message).toContain(`rejected the API key in providers.${provider}.api_key`);
    expect(repeatsSecret(inspect(error, { depth: null, showHidden: true }), api_key)).toBe(false);
  });

  test("tells an unknown model", async () => {
    const error = await failureOf(await start(), { settings: { model: UNKNOWN_MODEL } });
    expect(error.message).toContain(`does not know the model ${UNKNOWN_MODEL}`);
    expect(error.hint).toContain(provider === "ollama" ? "ollama pull" : "--model");
  });

  test("tells a stopped server", async () => {
    const server = await start();
    await server.stop();
    const error = await failureOf(server);
    expect(error.message).toBe(`Cannot reach ${server.url} (ECONNREFUSED).`);
    expect(error.hint).toContain(provider === "ollama" ? "ollama serve" : "server is running");
  });

  test.each([
    ["a sign-in page", { status: 200, headers: { "content-type": "text/html" }, body: "<html>Sign in</html>" }],
    ["a body that is not JSON", { status: 200, body: "hello" }],
    ["JSON of another kind", { status: 200, body: { ok: true } }],
  ])("does not take %s for a reply", async (_, answer) => {
    expect(await failureOf((await start()).reply(answer))).toMatchObject({ kind: "not-an-api" });
  });

  test("follows no redirect", async () => {
    const elsewhere = await start();
    const server = (await start()).reply(({ url }) => ({
      status: 307,
      headers: { location: new URL(url, elsewhere.url).href },
    }));
    expect((await failureOf(server)).message).toContain("a redirect");
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([
    ["a reply", { hang: true }],
    ["the end of a rate limit", { status: 429, headers: { "retry-after": "50" } }],
  ])("stops waiting for %s when aborted", async (_, step) => {
    const controller = new AbortController();
    const reason = new Error("out of time");
    const server = (await start()).reply(() => {
      setTimeout(() => controller.abort(reason), 20);
      return step;
    });
    expect(await failureOf(server, { prompt: { signal: controller.signal } })).toBe(reason);
    expect(server.requests).toHaveLength(1);
  });

  test("carries nothing from another vendor's variables", async ({ onTestFinished }) => {
    const elsewhere = await start();
    const foreign = {
      OPENAI_API_KEY: "foreign",
      OPENAI_ADMIN_KEY: "foreign",
      OPENAI_ORG_ID: "foreign",
      OPENAI_PROJECT_ID: "foreign",
      OPENAI_CUSTOM_HEADERS: "Authorization: foreign\nX-Team: foreign",
      ANTHROPIC_API_KEY: "foreign",
      ANTHROPIC_AUTH_TOKEN: "foreign",
      ANTHROPIC_CUSTOM_HEADERS: "X-Team: foreign",
      GOOGLE_API_KEY: "foreign",
      GOOGLE_GENAI_USE_VERTEXAI: "true",
      OPENAI_BASE_URL: elsewhere.url,
      ANTHROPIC_BASE_URL: elsewhere.url,
      GOOGLE_GEMINI_BASE_URL: elsewhere.url,
    };
    const own = provider === "gemini" ? "GOOGLE_API" : `${provider.toUpperCase()}_`;
    const env = Object.fromEntries(Object.entries(foreign).filter(([name]) => !name.startsWith(own)));
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());

    const server = await start();
    await ask(server, { env });
    expect(JSON.stringify(server.requests)).not.toContain("foreign");
    expect(elsewhere.requests).toEqual([]);
  });
});
