import type { Config } from "../config/config.ts";
import { keyVariableOf } from "../config/environment.ts";
import { PROVIDER_NAMES } from "../config/provider-names.ts";
import { UserError } from "../support/errors.ts";
import type { ReviewRequest } from "./request.ts";

export function isOffline(request: ReviewRequest, config: Config): boolean {
  return (request.provider ?? config.provider)?.toLowerCase() === "none";
}

export function refuseIdleOptions(request: ReviewRequest, config: Config): void {
  const idle = request.model ? "--model" : request.verify ? "--verify" : undefined;
  if (!idle || !isOffline(request, config)) return;
  throw new UserError(`${idle} needs a model, and the provider is none.`, {
    hint: "Name another --provider, or drop it.",
  });
}

/** Whether nothing says which provider to use, not even a single key in the environment. */
export function lacksProvider(request: ReviewRequest, config: Config): boolean {
  if (request.provider ?? config.provider) return false;
  return PROVIDER_NAMES.filter((name) => keyVariableOf(name, config, request.repository.env)).length !== 1;
}
