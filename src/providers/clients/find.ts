// Which coding clients are installed. None is started to find out.
import { CLIENT_NAMES, type ClientName } from "../../config/provider-names.ts";
import { UserError } from "../../support/errors.ts";
import { type Environment, findProgram } from "../../support/search-path.ts";
import { VENDORS } from "../vendors.ts";

export function findClient(provider: ClientName, env: Environment): string | undefined {
  return findProgram(VENDORS[provider].program, env);
}

export function installedClients(env: Environment): ClientName[] {
  return CLIENT_NAMES.filter((provider) => findClient(provider, env));
}

export function resolveClient(provider: ClientName, env: Environment): string {
  const file = findClient(provider, env);
  if (file) return file;
  const { label, program, npmPackage } = VENDORS[provider];
  throw new UserError(`${label} is not installed: \`${program}\` was not found on PATH.`, {
    hint: `Install it with \`npm install --global ${npmPackage}\`, or choose another provider with \`commitbrief setup\`.`,
  });
}
