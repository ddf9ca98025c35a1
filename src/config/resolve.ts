// The whole config, API keys included, with where each value came from.
import { findRepository, type Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { readOptionalFile } from "../support/files.ts";
import { defaultConfig } from "./config.ts";
import { type Entry, hasNoEffect, keyOf, toConfig, toEntries } from "./entries.ts";
import { keyEntries } from "./environment.ts";
import { userConfigFile } from "./locations.ts";
import { readConfigFiles } from "./read-files.ts";
import { applyTrustAndEnvironment, type Settings } from "./settings.ts";

export interface ResolvedConfig extends Settings {
  /** Undefined outside a repository, where only the user's file and the environment apply. */
  readonly repository: Repository | undefined;
  /** The files that apply, the weakest first. */
  readonly files: readonly string[];
  /** The winner for each key. */
  readonly entries: readonly Entry[];
  /** Held back until `commitbrief trust`. */
  readonly untrusted: readonly Entry[];
  /** Keys of the Go CommitBrief that load and do nothing. */
  readonly withoutEffect: readonly Entry[];
}

export async function resolveConfig(context: GitContext | Repository): Promise<ResolvedConfig> {
  const repository = "root" in context ? context : await findRepository(context);
  const found = readConfigFiles(userConfigFile(context), repository?.root, readOptionalFile);
  const { entries, untrusted, notices } = await applyTrustAndEnvironment(context, repository, found);
  const layered = [...toEntries(defaultConfig(), "default"), ...entries, ...keyEntries(context.env, toConfig(entries))];
  const winners = [...new Map(layered.map((entry) => [keyOf(entry), entry])).values()];
  return {
    config: toConfig(winners),
    notices,
    repository,
    files: found.files,
    entries: winners.filter((entry) => !hasNoEffect(entry)),
    untrusted,
    withoutEffect: winners.filter(hasNoEffect),
  };
}
