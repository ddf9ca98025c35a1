// Opens a provider. Importing this file is cheap: HTTP and the SDK load on the call.

import type { Environment } from "../git/run.ts";
import { resolveEndpoint } from "./endpoint.ts";
import type { Backend, ModelChoice, ModelConfig, Provider } from "./provider.ts";
import { VENDORS, type Vendor } from "./vendors.ts";

const BACKENDS: Readonly<Record<Vendor["backend"], () => Promise<{ send: Backend }>>> = {
  anthropic: () => import("./backends/anthropic.ts"),
  openai: () => import("./backends/openai.ts"),
  gemini: () => import("./backends/gemini.ts"),
  ollama: () => import("./backends/ollama.ts"),
};

/** Loads the one SDK that `choice` needs. `config` must be the full one, with its keys. */
export async function connect(choice: ModelChoice, config: ModelConfig, env: Environment): Promise<Provider> {
  const endpoint = resolveEndpoint(choice.provider, config, env);
  const [{ send }, { createProvider }] = await Promise.all([
    BACKENDS[VENDORS[choice.provider].backend](),
    import("./retrying.ts"),
  ]);
  return createProvider(send, choice, endpoint, env);
}
