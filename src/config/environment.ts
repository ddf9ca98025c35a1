import type { Environment } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import type { Config } from "./config.ts";
import type { Entry } from "./entries.ts";
import { KEY_VARIABLES, PROVIDER_NAMES, type ProviderName } from "./provider-names.ts";

/** What `COMMITBRIEF_PROVIDER` and `COMMITBRIEF_MODEL` lay over the files' settings. */
export function choiceEntries(env: Environment, fromFiles: Config): Entry[] {
  const named = env.COMMITBRIEF_PROVIDER?.trim().toLowerCase();
  const choices: readonly string[] = [...PROVIDER_NAMES, "none"];
  if (named && !choices.includes(named)) {
    throw new UserError("COMMITBRIEF_PROVIDER does not name a provider.", {
      hint: `Choose from ${choices.join(", ")}.`,
    });
  }
  const entries: Entry[] = named ? [{ path: ["provider"], value: named, source: "COMMITBRIEF_PROVIDER" }] : [];
  const provider = named || fromFiles.provider;
  const model = env.COMMITBRIEF_MODEL?.trim();
  if (model && provider && provider !== "none") {
    entries.push({ path: ["providers", provider, "model"], value: model, source: "COMMITBRIEF_MODEL" });
  }
  return entries;
}

/** Each provider's key from the variable that `api_key_env` names, or else from its vendor's own. */
export function keyEntries(env: Environment, fromFiles: Config): Entry[] {
  return PROVIDER_NAMES.flatMap((provider) => {
    const source = keyVariableOf(provider, fromFiles, env);
    return source ? [{ path: ["providers", provider, "api_key"], value: env[source]?.trim(), source }] : [];
  });
}

/** The variable that holds this provider's key now, if any does. */
export function keyVariableOf(
  provider: ProviderName,
  config: Pick<Config, "providers">,
  env: Environment,
): string | undefined {
  const named = config.providers[provider]?.api_key_env;
  return (named ? [named] : (KEY_VARIABLES[provider] ?? [])).find((variable) => env[variable]?.trim());
}
