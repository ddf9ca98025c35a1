// What `setup` and `providers` say about a model.
import { describeMeasurement, findMeasurement } from "../providers/measurements.ts";
import { priceOf, type Rates, ratesOf } from "../providers/prices.ts";
import type { Probe } from "../providers/probe.ts";
import type { Model, ModelConfig } from "../providers/provider.ts";
import { dollars } from "../report/view.ts";
import { promptHash } from "../review/model/prompt.ts";
import { plural, printableLine } from "../support/text.ts";

export const NOT_JSON = "Its reply was not the JSON that was asked for, so its reviews may degrade to plain text.";

/** Dollars for a million tokens in, and out. */
export function describeRates(rates: Rates | undefined): string {
  if (!rates) return "price unknown";
  const shown = (rate: number) => `$${String(rate).replace(/\.\d$/, "$&0")}`;
  return rates.input + rates.output === 0 ? "free" : `${shown(rates.input)} / ${shown(rates.output)}`;
}

export async function describeModel(model: Model, config: ModelConfig): Promise<string> {
  const quality = describeMeasurement(findMeasurement(model, promptHash()));
  return `${describeRates(await ratesOf(model, config))}, ${quality}`;
}

export async function describeProbe(model: Model, { latencyMs, usage }: Probe, config: ModelConfig): Promise<string> {
  const cost = await priceOf(model, usage, config);
  const spent = `${plural(usage.input_tokens + usage.output_tokens, "token")}, ${cost === undefined ? "cost unknown" : dollars(cost)}`;
  return printableLine(`${model.provider}/${model.model} answered in ${(latencyMs / 1000).toFixed(1)} s (${spent}).`);
}
