// Which model a review uses. A cached review calls this too, so it loads no SDK and needs no key.

import { keyVariableOf } from "../config/environment.ts";
import { CLIENT_NAMES, PROVIDER_NAMES, type ProviderName } from "../config/provider-names.ts";
import type { Environment } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import { installedClients } from "./clients/find.ts";
import { PLAIN_CEILING, THINKING_CEILING, traitsOf } from "./models.ts";
import type { ModelChoice, ModelConfig } from "./provider.ts";
import { VENDORS } from "./vendors.ts";

export class NoProviderError extends UserError {}

export interface ModelFlags {
  provider?: string | undefined;
  model?: string | undefined;
}

/** The provider `none` names no model: a caller that can do without one checks for it first. */
export function chooseModel(config: ModelConfig, env: Environment, flags: ModelFlags = {}): ModelChoice {
  const provider = parseProviderName(flags.provider ?? providerInUse(config, env) ?? refuseToGuess(config, env));
  const model = flags.model || modelFor(provider, config, env);
  if (!model) {
    throw new UserError(`The provider ${provider} has no default model.`, {
      hint: `Pass --model, or run: commitbrief config set providers.${provider}.model NAME`,
    });
  }
  const traits = traitsOf({ provider, model });
  const contextWindow = config.providers[provider]?.context_window || traits.contextWindow;
  const ceiling = traits.thinks ? THINKING_CEILING : PLAIN_CEILING;
  // A small window is mostly needed for the diff.
  const maxOutputTokens = Math.min(ceiling, traits.outputLimit, Math.floor(contextWindow / 4));
  return { provider, model, contextWindow, maxOutputTokens };
}

/** The configured provider, or else the only vendor whose key is in the environment. */
export function providerInUse(config: ModelConfig, env: Environment): ProviderName | "none" | undefined {
  const [first, second] = vendorsWithKeyVariable(config, env);
  return config.provider ?? (second ? undefined : first);
}

export function modelFor(provider: ProviderName, config: ModelConfig, env: Environment): string | undefined {
  // The config applies COMMITBRIEF_MODEL only to a configured provider. This applies it to one chosen by its key.
  const fromEnv = config.provider === undefined && env.COMMITBRIEF_MODEL?.trim();
  return fromEnv || config.providers[provider]?.model || VENDORS[provider].models[0];
}

export function parseProviderName(text: string): ProviderName {
  const name = text.toLowerCase();
  const provider = PROVIDER_NAMES.find((known) => known === name);
  if (provider) return provider;
  if (name === "none") {
    throw new UserError("The provider is none, so there is no model to ask.", {
      hint: "Choose one with: commitbrief setup",
    });
  }
  throw new UserError(`There is no provider named "${text}".`, {
    hint: `Use one of: ${PROVIDER_NAMES.join(", ")}, none.`,
  });
}

function vendorsWithKeyVariable(config: ModelConfig, env: Environment): ProviderName[] {
  return PROVIDER_NAMES.filter((provider) => keyVariableOf(provider, config, env));
}

/** A client that is installed is never used unasked: it would send the code away, on the user's account. */
function offerClients(env: Environment): string {
  const installed = installedClients(env);
  if (installed.length === 0) return `A coding agent can review without an API key: ${CLIENT_NAMES.join(", ")}.`;
  const offers = installed.map(
    (name) =>
      `${VENDORS[name].label} is installed, and can review without an API key: commitbrief providers use ${name}`,
  );
  return offers.join("\n");
}

function refuseToGuess(config: ModelConfig, env: Environment): never {
  const candidates = vendorsWithKeyVariable(config, env);
  const [first] = candidates;
  if (first === undefined) {
    throw new NoProviderError("No model provider is set up.", {
      hint: [
        "Run `commitbrief setup`, or set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY.",
        offerClients(env),
        "With --provider none, only the offline checks run.",
      ].join("\n"),
    });
  }
  throw new UserError(`No provider is chosen, and the environment has keys for ${candidates.join(" and ")}.`, {
    hint: `Say which may see your code: pass --provider ${first}, or run: commitbrief providers use ${first}`,
  });
}
