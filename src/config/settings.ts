// The config for the offline checks. It comes from a snapshot, so that a hook loads no parser.
import type { Repository } from "../git/repository.ts";
import type { Config } from "./config.ts";
import { isApiKey, toConfig } from "./entries.ts";
import { userConfigFile } from "./locations.ts";
import { viaSnapshot } from "./snapshot.ts";
import { needsTrust } from "./trust.ts";

/** Without API keys and the values that need trust: no offline check uses them, so they are never written down. */
export async function loadOfflineConfig(repository: Repository): Promise<Config> {
  const userFile = userConfigFile(repository);
  const entries = await viaSnapshot(repository, "config", ["entries", userFile], async (read) => {
    const { readConfigFiles } = await import("./read-files.ts");
    const found = readConfigFiles(userFile, repository.root, read);
    return found.entries.filter((entry) => !isApiKey(entry) && !needsTrust(entry));
  });
  return toConfig(entries);
}
