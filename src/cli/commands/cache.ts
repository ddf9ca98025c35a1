import { Command } from "commander";
import type { Config } from "../../config/config.ts";
import { loadOfflineConfig } from "../../config/settings.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { clearStore, pruneStore, type Removed, storeStats } from "../../store/upkeep.ts";
import { Exit } from "../../support/exit.ts";
import { groupDigits, plural, printable } from "../../support/text.ts";
import { type DefineCommand, examples, print } from "../invocation.ts";

interface Flags {
  json?: boolean;
}

export const define: DefineCommand = (invocation) => {
  const printing = (task: (repository: Repository, flags: Flags) => Promise<string>) =>
    invocation.action(async (flags: Flags) => {
      print(printable(await task(await openRepository(invocation), flags)));
      return Exit.pass;
    });
  const cache = new Command("cache").description("look after this clone's stored reviews").addHelpText(
    "after",
    examples({
      "cache stats": "How many reviews are stored, and their size",
      "cache prune": "Remove the expired ones",
    }),
  );
  cache
    .command("stats")
    .description("count the stored reviews")
    .addHelpText("after", examples({ "cache stats --json": "The counts, for a script" }))
    .option("--json", "print JSON")
    .action(printing(stats));
  cache
    .command("prune")
    .description("remove what is expired, damaged or past the size cap")
    .addHelpText("after", examples({ "cache prune": "Free space, and keep the recent reviews" }))
    .action(printing(async (repository) => describe(pruneStore(repository, await limits(repository)))));
  cache
    .command("clear")
    .description("remove every stored review; the hooks stop enforcing their findings")
    .addHelpText("after", examples({ "cache clear": "Start afresh" }))
    .action(printing(async (repository) => describe(clearStore(repository))));
  return cache;
};

async function limits(repository: Repository): Promise<Config["cache"]> {
  return (await loadOfflineConfig(repository)).cache;
}

async function stats(repository: Repository, flags: Flags): Promise<string> {
  const cache = await limits(repository);
  const found = storeStats(repository, cache);
  if (flags.json) return JSON.stringify(found, null, 2);
  const lifetime =
    cache.ttl_days === 0 ? "they never expire" : `${found.expired} older than ${plural(cache.ttl_days, "day")}`;
  return [
    `Reviews        ${groupDigits(found.reviews)} (${lifetime})`,
    `File versions  ${groupDigits(found.files)}`,
    `Size           ${kilobytes(found.bytes)} (${cache.max_size_mb === 0 ? "no cap" : `cap ${cache.max_size_mb} MB`})`,
    `Location       ${found.directory}`,
  ].join("\n");
}

function describe({ entries, bytes }: Removed): string {
  return `Removed ${plural(entries, "entry", "entries")} (${kilobytes(bytes)}).`;
}

function kilobytes(bytes: number): string {
  return `${groupDigits(Math.ceil(bytes / 1024))} kB`;
}
