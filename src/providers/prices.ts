// What a call costs in US dollars. An unknown price is undefined, never 0.
import { NO_USAGE, type Usage } from "../findings/report.ts";
import type { Model, ModelConfig } from "./provider.ts";
import { VENDORS } from "./vendors.ts";

/** Dollars for a million tokens. */
export interface Rates {
  input: number;
  output: number;
}

const MILLION = 1_000_000;
/** Small enough to stay in a model's first price tier. */
const SAMPLE_TOKENS = 1000;

/** The configured price where there is one, and today's list price for the rest. */
export async function priceOf(model: Model, usage: Usage, config: ModelConfig): Promise<number | undefined> {
  const { input_tokens, output_tokens } = usage;
  const cached = Math.min(usage.cached_input_tokens, input_tokens);
  const rates = config.providers[model.provider]?.pricing?.[model.model] ?? {};
  const parts = [
    { rate: rates.input_per_1m, tokens: input_tokens - cached },
    { rate: rates.cached_input_per_1m ?? rates.input_per_1m, tokens: cached },
    { rate: rates.output_per_1m, tokens: output_tokens },
  ];
  const configured = parts.reduce((sum, { rate = 0, tokens }) => sum + rate * tokens, 0) / MILLION;
  if (parts.every(({ rate }) => rate !== undefined) || runsLocally(model, config)) return configured;

  const [fresh = 0, reused = 0, output = 0] = parts.map(({ rate, tokens }) => (rate === undefined ? tokens : 0));
  const listed = await listPrice(model, {
    input_tokens: fresh + reused,
    cache_read_tokens: reused,
    cache_write_tokens: Math.min(usage.cache_write_input_tokens ?? 0, fresh),
    output_tokens: output,
  });
  return listed === undefined ? undefined : configured + listed;
}

export async function ratesOf(model: Model, config: ModelConfig): Promise<Rates | undefined> {
  const input = await priceOf(model, { ...NO_USAGE, input_tokens: SAMPLE_TOKENS }, config);
  const output = await priceOf(model, { ...NO_USAGE, output_tokens: SAMPLE_TOKENS }, config);
  if (input === undefined || output === undefined) return undefined;
  const perMillion = (price: number) => Number(((price * MILLION) / SAMPLE_TOKENS).toFixed(4));
  return { input: perMillion(input), output: perMillion(output) };
}

async function listPrice({ provider, model }: Model, tokens: Record<string, number>): Promise<number | undefined> {
  const providerId = VENDORS[provider].priceId;
  if (!providerId) return undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  return calcPrice(tokens, model, { providerId })?.total_price;
}

function runsLocally({ provider, model }: Model, config: ModelConfig): boolean {
  const isCloud = /[:-]cloud$/.test(model) || config.providers.ollama?.base_url?.includes("//ollama.com");
  return provider === "ollama" && !isCloud;
}
