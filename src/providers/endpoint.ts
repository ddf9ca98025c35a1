// Where a provider's requests go, and with which key.

import { keyVariableOf } from "../config/environment.ts";
import { type ApiName, KEY_VARIABLES, type ProviderName } from "../config/provider-names.ts";
import type { Environment } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import type { ModelConfig } from "./provider.ts";
import { VENDORS } from "./vendors.ts";

export interface Endpoint {
  baseUrl: string;
  key: ApiKey | undefined;
}

export interface ApiKey {
  value: string;
  /** The variable or the configuration key that holds it. */
  source: string;
}

const OLLAMA_PORT = "11434";

export function findKey(provider: ProviderName, config: ModelConfig, env: Environment): ApiKey | undefined {
  const variable = keyVariableOf(provider, config, env);
  const value = (variable ? env[variable] : config.providers[provider]?.api_key)?.trim();
  return value ? { value, source: variable ?? `providers.${provider}.api_key` } : undefined;
}

export function resolveEndpoint(provider: ApiName, config: ModelConfig, env: Environment): Endpoint {
  const key = findKey(provider, config, env);
  if (key === undefined) refuseMissingKey(provider, config);
  return { baseUrl: findBaseUrl(provider, config, env), key: key && checkKey(key) };
}

/** Node would refuse such a header with a message that quotes it. */
export function checkKey(key: ApiKey): ApiKey {
  if (/^[\x21-\x7e]+$/.test(key.value)) return key;
  throw new UserError(`The key in ${key.source} holds a space or a character that no key has.`, {
    hint: "Copy it again, with nothing around it.",
  });
}

function refuseMissingKey(provider: ApiName, config: ModelConfig): void {
  const { keyPage } = VENDORS[provider];
  const variable = config.providers[provider]?.api_key_env || KEY_VARIABLES[provider]?.[0];
  if (!variable) return;
  throw new UserError(`There is no API key for ${provider}: ${variable} is not set.`, {
    hint: `Set it, or store a key with: commitbrief setup${keyPage ? `\nKeys are issued at ${keyPage}` : ""}`,
  });
}

export function findBaseUrl(provider: ApiName, config: ModelConfig, env: Environment): string {
  const configured = config.providers[provider]?.base_url;
  if (configured) return parseBaseUrl(provider, configured, `providers.${provider}.base_url`);

  const { baseUrl, urlVariable = "" } = VENDORS[provider];
  const keySource = findKey(provider, config, env)?.source ?? "";
  // The vendor's URL variable belongs with its key variable. It may name a gateway that a stored key is not meant for.
  const fromEnv = (KEY_VARIABLES[provider]?.includes(keySource) ?? true) && env[urlVariable]?.trim();
  if (fromEnv) return parseBaseUrl(provider, fromEnv, urlVariable);
  if (baseUrl) return baseUrl;
  throw new UserError(`The provider ${provider} has no address.`, {
    hint: `Run \`commitbrief setup\`, or: commitbrief config set providers.${provider}.base_url URL`,
  });
}

export function parseBaseUrl(provider: ApiName, text: string, source: string): string {
  // Ollama's own tools take `host`, `host:port` and `:port`.
  const isBareHost = provider === "ollama" && !text.includes("://");
  const address = isBareHost ? `http://${text.replace(/^:/, "127.0.0.1:")}` : text;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new UserError(`${source} is not a plain http or https address.`, {
      hint: "Write it like https://host/v1, with no user, password or query. A key goes in api_key or api_key_env.",
    });
  }
  if (isBareHost && !/:\d+(\/|$)/.test(text)) url.port = OLLAMA_PORT;
  // People paste the address that a server's manual shows, and the SDK would add its own path to that.
  const surplus = provider === "ollama" ? /\/(v1|api)$/ : /\/chat\/completions$/;
  return url.origin + url.pathname.replace(/\/+$/, "").replace(surplus, "");
}
