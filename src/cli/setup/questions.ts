// The questions of `setup`. Each returns settings to save; an undefined one is removed from the file.
import type { ProviderConfig } from "../../config/config.ts";
import { keyVariableOf } from "../../config/environment.ts";
import { API_NAMES, type ApiName, isClient, KEY_VARIABLES, type ProviderName } from "../../config/provider-names.ts";
import type { Environment } from "../../git/run.ts";
import { modelFor, providerInUse } from "../../providers/choose.ts";
import { installedClients } from "../../providers/clients/find.ts";
import { isSelfHosted } from "../../providers/discover.ts";
import { checkKey, findBaseUrl, findKey, parseBaseUrl } from "../../providers/endpoint.ts";
import type { ModelConfig } from "../../providers/provider.ts";
import { VENDORS } from "../../providers/vendors.ts";
import { UserError } from "../../support/errors.ts";
import { describeModel } from "../model-facts.ts";
import { askSecret, askText, type Choice, choose } from "./dialog.ts";

const NOTES: Partial<Record<ProviderName, string>> = {
  ollama: "on your own machine",
  "openai-compatible": "llama.cpp, vLLM, LM Studio, a gateway",
};

export function askProvider(config: ModelConfig, env: Environment): Promise<ProviderName | "none"> {
  const clients = installedClients(env).map((provider) => ({
    value: provider,
    label: provider,
    note: `your ${VENDORS[provider].label}, with its own sign-in; no API key`,
  }));
  const apis = API_NAMES.map((provider) => {
    const key = findKey(provider, config, env);
    return { value: provider, label: provider, note: key ? `key in ${key.source}` : NOTES[provider] };
  });
  const none = { value: "none", label: "none", note: "the offline checks alone" } as const;
  const message = "Which provider should review your changes? It will see their code.";
  return choose<ProviderName | "none">(
    message,
    [...clients, ...apis, none],
    config.provider ?? providerInUse(config, env),
  );
}

export async function askAddress(
  provider: ProviderName,
  config: ModelConfig,
  env: Environment,
): Promise<ProviderConfig> {
  if (!isSelfHosted(provider)) return {};
  const current = provider === "ollama" ? findBaseUrl(provider, config, env) : config.providers[provider]?.base_url;
  const message =
    provider === "ollama" ? "Where is Ollama?" : "Where is the server? For example, http://localhost:8080/v1";
  return { base_url: await askText(message, (text) => parseBaseUrl(provider, text, "That"), current) };
}

/** `isSameServer` is false after a change of address: a key that was meant for the old one is then not offered. */
export async function askKey(
  provider: ApiName,
  config: ModelConfig,
  env: Environment,
  isSameServer: boolean,
): Promise<ProviderConfig> {
  const current = isSameServer ? findKey(provider, config, env) : undefined;
  const noKey = { api_key: undefined, api_key_env: undefined };
  if (provider === "ollama" && !current) return noKey;

  const choices: Choice<"keep" | "paste" | "variable" | "none">[] = [];
  if (current) choices.push({ value: "keep", label: `Use the one in ${current.source}` });
  if (isSelfHosted(provider)) choices.push({ value: "none", label: "The server needs none" });
  choices.push(
    { value: "paste", label: "Paste one", note: "saved in a file that only you can read" },
    { value: "variable", label: "Name a variable", note: "only its name is saved" },
  );
  const { keyPage } = VENDORS[provider];
  switch (await choose(`Which API key?${keyPage && !current ? ` They are issued at ${keyPage}` : ""}`, choices)) {
    case "keep":
      return {};
    case "none":
      return noKey;
    case "paste":
      return {
        ...noKey,
        api_key: await askSecret("API key", (value) => checkKey({ value, source: "your answer" }).value),
      };
    case "variable": {
      const suggested = keyVariableOf(provider, config, env) ?? KEY_VARIABLES[provider]?.[0];
      return { ...noKey, api_key_env: await askText("Name of the variable", parseVariableName, suggested) };
    }
  }
}

function parseVariableName(text: string): string {
  const name = text.replace(/^\$/, "");
  // Keys have letters of both cases, so this also keeps one that was pasted here out of the file.
  if (/^([A-Z_][A-Z\d_]*|[a-z_]+)$/.test(name)) return name;
  throw new UserError("Type a variable's name, such as TEAM_API_KEY, not the key itself.");
}

export async function askModel(
  provider: ProviderName,
  offered: readonly string[],
  config: ModelConfig,
  env: Environment,
): Promise<string> {
  const current = config.providers[provider]?.model;
  const names = [...new Set([...offered, ...(current && offered.length > 0 ? [current] : [])])];
  const choices = await Promise.all(
    names.map(async (model) => ({
      value: model,
      label: model,
      note: isClient(provider) ? undefined : await describeModel({ provider, model }, config),
    })),
  );
  const message = isClient(provider)
    ? `Which model? With "default", ${VENDORS[provider].label} chooses.`
    : "Which model? Prices are for a million tokens in / out.";
  const picked = names.length > 0 && (await choose(message, [...choices, { value: "", label: "Another" }], current));
  return (
    picked ||
    askText("Name of the model", (text) => text, names.length > 0 ? undefined : modelFor(provider, config, env))
  );
}
