// Writes a choice of provider into one of the user's own config files.
import type { Config, ProviderConfig } from "../../config/config.ts";
import { setConfigValues } from "../../config/edit.ts";
import { keyOf } from "../../config/entries.ts";
import {
  ignorePersonalFiles,
  PERSONAL_CONFIG,
  personalConfigFile,
  personalRoot,
  userConfigFile,
} from "../../config/locations.ts";
import { workTreeFiles } from "../../config/project-files.ts";
import type { ProviderName } from "../../config/provider-names.ts";
import { resolveConfig } from "../../config/resolve.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import type { GitContext } from "../../git/run.ts";
import { UserError } from "../../support/errors.ts";

export interface ConfigTarget {
  file: string;
  /** The repository, when the file is its personal one. */
  root?: string;
}

export async function openConfigTarget(context: GitContext, local: boolean | undefined): Promise<ConfigTarget> {
  if (!local) return { file: userConfigFile(context) };
  const repository = await openRepository(context);
  await refuseTrackedConfig(repository);
  const root = personalRoot(repository);
  return { file: personalConfigFile(root), root };
}

export async function refuseTrackedConfig(repository: Repository): Promise<void> {
  if ((await workTreeFiles(repository).tracked([PERSONAL_CONFIG])).length === 0) return;
  throw new UserError(`git tracks ${PERSONAL_CONFIG}, so what is saved there would be committed.`, {
    hint: `Leave out --local, or first run: git rm --cached ${PERSONAL_CONFIG}`,
  });
}

/** An undefined setting is removed. `overridden` tells of each value that something stronger still decides. */
export async function saveSettings(
  context: GitContext,
  { file, root }: ConfigTarget,
  provider: ProviderName | "none",
  settings: ProviderConfig,
): Promise<{ config: Config; overridden: string[] }> {
  const named = Object.entries(settings).map(([name, value]) => [`providers.${provider}.${name}`, value]);
  const values: Record<string, unknown> = { provider, ...Object.fromEntries(named) };
  if (root !== undefined) ignorePersonalFiles(root);
  setConfigValues(file, values);

  const { config, entries, files } = await resolveConfig(context);
  const overridden = entries
    .filter((entry) => keyOf(entry) in values && values[keyOf(entry)] !== entry.value)
    // A key that is read from its variable is not in the way.
    .filter((entry) => values[keyOf(entry)] !== undefined || files.includes(entry.source))
    .map((entry) => `${entry.source} also sets ${keyOf(entry)}, and wins here.`);
  return { config, overridden };
}
