// The config without its API keys, by way of a snapshot: no parser is loaded while the files stay the same.
import path from "node:path";
import type { Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import type { Config } from "./config.ts";
import { type Entry, isApiKey, keyOf, toConfig } from "./entries.ts";
import { choiceEntries } from "./environment.ts";
import { userConfigFile } from "./locations.ts";
import type { ConfigFiles } from "./read-files.ts";
import { viaSnapshot } from "./snapshot.ts";
import { awaitingTrust, needsTrust } from "./trust.ts";

export interface Settings {
  readonly config: Config;
  /** What the user should hear about, such as a value that awaits trust. */
  readonly notices: readonly string[];
}

export async function loadSettings(repository: Repository): Promise<Settings> {
  const { entries, notices } = await applyTrustAndEnvironment(repository, repository, await loadFiles(repository));
  return { config: toConfig(entries), notices };
}

/** For the offline checks. They use no value that needs trust, so those are dropped without asking git. */
export async function loadOfflineConfig(repository: Repository): Promise<Config> {
  const { entries } = await loadFiles(repository);
  return toConfig(entries.filter((entry) => !needsTrust(entry)));
}

function loadFiles(repository: Repository): Promise<ConfigFiles> {
  const userFile = userConfigFile(repository);
  return viaSnapshot(repository, "config", [userFile], async (read) => {
    const { readConfigFiles } = await import("./read-files.ts");
    const found = readConfigFiles(userFile, repository.root, read);
    return { ...found, entries: found.entries.filter((entry) => !isApiKey(entry)) };
  });
}

/** The entries in force, the weakest first, and those held back until they are trusted. */
export async function applyTrustAndEnvironment(
  context: GitContext,
  repository: Repository | undefined,
  found: ConfigFiles,
): Promise<{ entries: Entry[]; untrusted: Entry[]; notices: string[] }> {
  const untrusted = repository ? await awaitingTrust(repository, found.entries) : [];
  const active = found.entries.filter((entry) => !untrusted.includes(entry));
  const inert = untrusted.map(
    (entry) =>
      `${keyOf(entry)} in ${path.relative(repository?.root ?? "", entry.source)} has no effect, since git tracks that file. ` +
      "Run `commitbrief trust` to read and allow it.",
  );
  const entries = [...active, ...choiceEntries(context.env, toConfig(active))];
  return { entries, untrusted, notices: [...found.notices, ...inert] };
}
