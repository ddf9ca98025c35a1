// What a call costs in US dollars. An unknown price is undefined, never 0.
import type { Usage } from "../findings/report.ts";
import type { ModelChoice, ProviderConfig } from "./provider.ts";
import { VENDORS } from "./vendors.ts";

type Model = Pick<ModelChoice, "provider" | "model">;

const MILLION = 1_000_000;

/** The configured price, or else today's list price. The table of list prices is loaded only when it is needed. */
export async function priceOf(choice: Model, usage: Usage, config: ProviderConfig): Promise<number | undefined> {
  const { provider, model } = choice;
  const cached = Math.min(usage.cached_input_tokens, usage.input_tokens);
  const { input_per_1m, output_per_1m, cached_input_per_1m } = config.providers[provider]?.pricing?.[model] ?? {};
  if (input_per_1m !== undefined && output_per_1m !== undefined) {
    const input = (usage.input_tokens - cached) * input_per_1m + cached * (cached_input_per_1m ?? input_per_1m);
    return (input + usage.output_tokens * output_per_1m) / MILLION;
  }
  if (runsLocally(choice, config)) return 0;

  const providerId = VENDORS[provider].priceId;
  if (!providerId) return undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const { input_tokens, output_tokens } = usage;
  return calcPrice({ input_tokens, output_tokens, cache_read_tokens: cached }, model, { providerId })?.total_price;
}

function runsLocally({ provider, model }: Model, config: ProviderConfig): boolean {
  const isCloud = /[:-]cloud$/.test(model) || config.providers.ollama?.base_url?.includes("//ollama.com");
  return provider === "ollama" && !isCloud;
}
