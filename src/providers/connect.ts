// Opens a provider. Importing this file is cheap: HTTP and the SDK load on the call.

import { isClient, type ProviderName } from "../config/provider-names.ts";
import type { Environment } from "../git/run.ts";
import { resolveClient } from "./clients/find.ts";
import { resolveEndpoint } from "./endpoint.ts";
import type { Backend, ModelChoice, ModelConfig, Provider } from "./provider.ts";
import { type ApiVendor, VENDORS } from "./vendors.ts";

const BACKENDS: Readonly<Record<ApiVendor["backend"], () => Promise<{ send: Backend }>>> = {
  anthropic: () => import("./backends/anthropic.ts"),
  openai: () => import("./backends/openai.ts"),
  gemini: () => import("./backends/gemini.ts"),
  ollama: () => import("./backends/ollama.ts"),
};

/** Loads the one SDK that `choice` needs. `config` must be the full one, with its keys. */
export async function connect(choice: ModelChoice, config: ModelConfig, env: Environment): Promise<Provider> {
  const { provider, model } = choice;
  if (isClient(provider)) return (await import("./clients/run.ts")).connectClient(provider, model, env);
  const endpoint = resolveEndpoint(provider, config, env);
  const [{ send }, { createProvider }] = await Promise.all([
    BACKENDS[VENDORS[provider].backend](),
    import("./retrying.ts"),
  ]);
  return createProvider(send, { ...choice, provider }, endpoint, env);
}

/** How a provider would be reached. It throws as `connect` does for a missing key, address or program. */
export function describeAccess(provider: ProviderName, config: ModelConfig, env: Environment): string {
  if (isClient(provider)) return `through ${resolveClient(provider, env)}`;
  const { baseUrl, key } = resolveEndpoint(provider, config, env);
  return `at ${baseUrl}${key ? `, with the key in ${key.source}` : ""}`;
}
