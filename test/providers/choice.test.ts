// Which model, address, key and price. Nothing here opens a connection.
import { afterEach, describe, expect, test, vi } from "vitest";
import { API_NAMES } from "../../src/config/provider-names.ts";
import { chooseModel } from "../../src/providers/choose.ts";
import { resolveEndpoint } from "../../src/providers/endpoint.ts";
import { priceOf, ratesOf } from "../../src/providers/prices.ts";
import { VENDORS } from "../../src/providers/vendors.ts";

const NOTHING = { providers: {} };

describe("chooseModel", () => {
  test.each([
    ["ANTHROPIC_API_KEY", "anthropic", "claude-opus-5-5"],
    ["OPENAI_API_KEY", "openai", "gpt-5.4-mini"],
    ["GOOGLE_API_KEY", "gemini", "gemini-3.8-flash"],
  ])("with only %s set, takes %s and leaves room to think", (variable, provider, model) => {
    const env = { [variable]: "a", MISTRAL_API_KEY: " " };
    expect(chooseModel(NOTHING, env)).toMatchObject({ provider, model, maxOutputTokens: 16_384 });
  });

  test.each([
    [{}, {}, "No model provider is set up"],
    [{ OPENAI_API_KEY: "a", GEMINI_API_KEY: "b" }, {}, "keys for openai and gemini"],
    [{}, { provider: "claude" }, 'no provider named "claude"'],
    [{}, { provider: "none" }, "no model to ask"],
    [{}, { provider: "openai-compatible" }, "no default model"],
  ])("does not guess with %j and %j", (env, flags, message) => {
    expect(() => chooseModel(NOTHING, env, flags)).toThrow(message);
  });

  test("flags win, and one provider's model is not given to another", () => {
    const config = { provider: "openai", providers: { openai: { model: "mine" } } };
    expect(chooseModel(config, {}).model).toBe("mine");
    expect(chooseModel(config, {}, { model: "other" }).model).toBe("other");
    expect(chooseModel(config, {}, { provider: "Gemini" }).model).toBe("gemini-3.8-flash");
  });

  test("COMMITBRIEF_MODEL reaches a provider that was inferred", () => {
    expect(chooseModel(NOTHING, { OPENAI_API_KEY: "a", COMMITBRIEF_MODEL: "mine" }).model).toBe("mine");
  });

  test("most of a small window is left to the diff", () => {
    const config = { provider: "anthropic", providers: { anthropic: { context_window: 8000 } } };
    expect(chooseModel(config, {})).toMatchObject({ contextWindow: 8000, maxOutputTokens: 2000 });
  });
});

describe("resolveEndpoint", () => {
  const openai = (settings, env) => resolveEndpoint("openai", { providers: { openai: settings } }, env);

  test("api_key_env stands in place of the vendor's variable, with no falling back to it", () => {
    expect(openai({ api_key_env: "TEAM" }, { TEAM: "a\r\n", OPENAI_API_KEY: "b" }).key).toEqual({
      value: "a",
      source: "TEAM",
    });
    expect(() => openai({ api_key_env: "TEAM" }, { OPENAI_API_KEY: "b" })).toThrow("TEAM is not set");
  });

  test("the vendor's URL variable redirects the key beside it, and not a stored one", () => {
    const OPENAI_BASE_URL = "https://gateway.example/v1/";
    expect(openai({}, { OPENAI_BASE_URL, OPENAI_API_KEY: "a" }).baseUrl).toBe("https://gateway.example/v1");
    expect(openai({ api_key: "a" }, { OPENAI_BASE_URL }).baseUrl).toBe(VENDORS.openai.baseUrl);
  });

  test("a key that was pasted badly is refused without being quoted", () => {
    expect(() => openai({ api_key: "first\nsecond" }, {})).toThrow(
      /^The key in providers.openai.api_key holds [a-z ]+\.$/,
    );
  });

  test("the address of one operation is taken for the API's", () => {
    const base_url = "https://gateway.example/v1/chat/completions";
    expect(openai({ api_key: "a", base_url }, {}).baseUrl).toBe("https://gateway.example/v1");
  });

  test.each([
    ["box.example", "http://box.example:11434"],
    ["box.example:80", "http://box.example"],
    [":9000", "http://127.0.0.1:9000"],
    ["https://box.example/ollama/", "https://box.example/ollama"],
    ["http://box.example:11434/v1", "http://box.example:11434"],
  ])("OLLAMA_HOST=%s", (OLLAMA_HOST, baseUrl) => {
    expect(resolveEndpoint("ollama", NOTHING, { OLLAMA_HOST })).toEqual({ baseUrl, key: undefined });
  });
});

describe("prices", () => {
  const usage = { input_tokens: 3000, cached_input_tokens: 1000, output_tokens: 500 };
  const opus = { provider: "anthropic", model: "claude-opus-5-5" };
  const priced = (rates) => ({ providers: { anthropic: { pricing: { [opus.model]: rates } } } });
  afterEach(() => void vi.useRealTimers());

  test.each([
    [{}, 2000 * 4 + 1000 * 0.2 + 500 * 20],
    [{ input_per_1m: 1, output_per_1m: 2 }, 3000 * 1 + 500 * 2],
    [{ input_per_1m: 1, output_per_1m: 2, cached_input_per_1m: 0 }, 2000 * 1 + 500 * 2],
    [{ output_per_1m: 2 }, 2000 * 4 + 1000 * 0.2 + 500 * 2],
  ])("with %j configured, the list price fills the rest", async (rates, millionths) => {
    expect(await priceOf(opus, usage, priced(rates))).toBeCloseTo(millionths / 1e6, 9);
  });

  test.each([
    ["anthropic", "claude-unheard-of", undefined],
    ["openai-compatible", "gpt-5.4-mini", undefined],
    ["ollama", "gpt-oss:120b-cloud", undefined],
    ["ollama", "qwen2.5-coder:14b", 0],
  ])("%s %s costs %s", async (provider, model, price) => {
    expect(await priceOf({ provider, model }, usage, NOTHING)).toBe(price);
  });

  test("a price changes on its date", async () => {
    const flash = { provider: "gemini", model: "gemini-3.8-flash" };
    vi.setSystemTime("2026-12-30");
    expect(await ratesOf(flash, NOTHING)).toEqual({ input: 0.75, output: 3.75 });
    vi.setSystemTime("2027-01-02");
    expect(await ratesOf(flash, NOTHING)).toEqual({ input: 1.5, output: 7.5 });
  });

  test("every model that setup offers has one, but for two that are newer than the price list", async () => {
    const offered = API_NAMES.flatMap((provider) => VENDORS[provider].models.map((model) => ({ provider, model })));
    const rates = await Promise.all(offered.map((model) => ratesOf(model, NOTHING)));
    const unpriced = offered.filter((_, index) => !rates[index]).map(({ model }) => model);
    expect(unpriced).toEqual(["claude-opus-5-6", "claude-sonnet-5-6"]);
  });
});
