// What a server that the user runs says of its own models, for `setup`.
import type { GitContext } from "../git/run.ts";
import { type Endpoint, resolveEndpoint } from "./endpoint.ts";
import { classify, explain } from "./failure.ts";
import type { Model, ModelConfig, Server } from "./provider.ts";
import { serverAt } from "./transport.ts";

export type SelfHosted = "ollama" | "openai-compatible";

const TIMEOUT_MS = 10_000;

export function isSelfHosted(provider: string): provider is SelfHosted {
  return provider === "ollama" || provider === "openai-compatible";
}

export async function listServedModels(
  provider: SelfHosted,
  config: ModelConfig,
  context: GitContext,
): Promise<string[]> {
  const backend = await (provider === "ollama"
    ? import("./backends/ollama.ts")
    : import("./backends/openai-client.ts"));
  return askServer(
    { provider, model: "list" },
    resolveEndpoint(provider, config, context.env),
    context,
    backend.servedModels,
  );
}

/** The most tokens that an Ollama model was trained to take. */
export async function ollamaContextLength(
  model: string,
  config: ModelConfig,
  context: GitContext,
): Promise<number | undefined> {
  const { describeModel } = await import("./backends/ollama.ts");
  const endpoint = resolveEndpoint("ollama", config, context.env);
  const described = await askServer({ provider: "ollama", model }, endpoint, context, (server) =>
    describeModel(server, model),
  );
  return described.contextLength;
}

async function askServer<Answer>(
  model: Model<SelfHosted>,
  endpoint: Endpoint,
  context: GitContext,
  ask: (server: Server) => Promise<Answer>,
): Promise<Answer> {
  try {
    return await ask(serverAt(endpoint, context.env, AbortSignal.timeout(TIMEOUT_MS)));
  } catch (error) {
    throw explain(classify(error), model, endpoint);
  }
}
