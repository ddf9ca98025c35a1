// The settings of one run. A command resolves them once and hands them down.
import path from "node:path";
import { findRepository, type Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { readOptionalFile } from "../support/files.ts";
import { groupBy } from "../support/group-by.ts";
import { type Config, defaultConfig } from "./config.ts";
import { addsUp, type Entry, hasNoEffect, keyOf, toConfig, toEntries } from "./entries.ts";
import { choiceEntries, keyEntries } from "./environment.ts";
import { userConfigFile } from "./locations.ts";
import { fileReader, type ProjectFiles, workTreeFiles } from "./project-files.ts";
import { readConfigFiles } from "./read-files.ts";
import { awaitingTrust } from "./trust.ts";

/** The whole config, API keys included, with where each value came from. */
export interface ResolvedConfig {
  readonly config: Config;
  /** What the user should hear about, such as a value that awaits trust. */
  readonly notices: readonly string[];
  /** Undefined outside a repository, where only the user's file and the environment apply. */
  readonly repository: Repository | undefined;
  /** The files that apply, the weakest first. */
  readonly files: readonly string[];
  /** The winner for each key; for a list that adds up, each part. */
  readonly entries: readonly Entry[];
  /** Held back until `commitbrief trust`. */
  readonly untrusted: readonly Entry[];
  /** Keys of the Go CommitBrief that load and do nothing. */
  readonly withoutEffect: readonly Entry[];
}

/** What a review runs under: the config, and the files beside it that hold rules, ignores and exceptions. */
export interface Settings extends Pick<ResolvedConfig, "config" | "notices"> {
  readonly project: ProjectFiles;
}

export async function loadSettings(repository: Repository, project = workTreeFiles(repository)): Promise<Settings> {
  const { config, notices } = await resolveConfig(repository, project);
  return { config, notices, project };
}

/** `project` stands in for the work tree. */
export async function resolveConfig(context: GitContext | Repository, project?: ProjectFiles): Promise<ResolvedConfig> {
  const repository = "root" in context ? context : await findRepository(context);
  const userFile = userConfigFile(context);
  const nameOf = (file: string): string => path.relative(repository?.root ?? "", file).replaceAll(path.sep, "/");
  const read = repository
    ? fileReader(repository.root, project ?? workTreeFiles(repository), userFile)
    : readOptionalFile;
  const found = readConfigFiles(userFile, repository?.root, read);

  const untrusted = repository ? await awaitingTrust(repository, found.entries, project) : [];
  const fromFiles = found.entries.filter((entry) => !untrusted.includes(entry));
  const chosen = [...fromFiles, ...choiceEntries(context.env, toConfig(fromFiles))];
  const layered = [...toEntries(defaultConfig(), "default"), ...chosen, ...keyEntries(context.env, toConfig(chosen))];
  const winners = [...groupBy(layered, keyOf).values()].flatMap(inForce);
  const inert = untrusted.map(
    (entry) =>
      `${keyOf(entry)} in ${nameOf(entry.source)} has no effect, since git tracks that file. ` +
      "Run `commitbrief trust` to read and allow it.",
  );
  return {
    config: toConfig(winners),
    notices: [...found.notices, ...inert],
    repository,
    files: found.files,
    entries: winners.filter((entry) => !hasNoEffect(entry)),
    untrusted,
    withoutEffect: winners.filter(hasNoEffect),
  };
}

/** Of the entries for one key, which start with its default if it has one. */
function inForce(entries: Entry[]): Entry[] {
  return entries.length > 1 && entries.every(addsUp) ? entries.slice(1) : entries.slice(-1);
}
