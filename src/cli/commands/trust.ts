import path from "node:path";
import { Command, Option } from "commander";
import { keyOf, toConfig } from "../../config/entries.ts";
import { userConfigFile } from "../../config/locations.ts";
import { fileReader, workTreeFiles } from "../../config/project-files.ts";
import { readConfigFiles } from "../../config/read-files.ts";
import { awaitingTrust, recordTrust, revokeTrust, subjectToTrust } from "../../config/trust.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { plural, printableLine } from "../../support/text.ts";
import { canAsk, confirm } from "../ask.ts";
import { type DefineCommand, examples, print } from "../invocation.ts";
import { valueMask } from "../mask-value.ts";

interface Flags {
  yes?: boolean;
  revoke?: boolean;
}

export const define: DefineCommand = (invocation) =>
  new Command("trust")
    .description("allow settings in tracked files that run a command or redirect a key")
    .option("-y, --yes", "do not ask")
    .addOption(new Option("--revoke", "forget what was trusted in this clone").conflicts("yes"))
    .addHelpText("after", examples({ trust: "Read the settings, then allow them", "trust --revoke": "Take it back" }))
    .action(
      invocation.action(async (flags: Flags) => {
        const repository = await openRepository(invocation);
        return flags.revoke ? revoke(repository) : grant(repository, flags);
      }),
    );

function revoke(repository: Repository): ExitCode {
  revokeTrust(repository);
  print("Nothing in this clone's tracked files is trusted now.");
  return Exit.pass;
}

async function grant(repository: Repository, flags: Flags): Promise<ExitCode> {
  const read = fileReader(repository.root, workTreeFiles(repository));
  const { entries } = readConfigFiles(userConfigFile(repository), repository.root, read);
  const waiting = await awaitingTrust(repository, entries);
  if (waiting.length === 0) {
    print("Nothing awaits trust.");
    return Exit.pass;
  }

  print("These settings come from files that git tracks. They can run a command, or change what is sent and where:\n");
  const mask = valueMask(toConfig(entries));
  for (const entry of waiting) {
    const file = path.relative(repository.root, entry.source);
    print(printableLine(`  ${keyOf(entry)}: ${JSON.stringify(mask(entry))}  # ${file}`));
  }
  print("");
  if (!flags.yes && !canAsk()) {
    throw new UserError("Nothing was trusted, since there is no terminal to ask on.", {
      hint: "If you accept the values above, run `commitbrief trust --yes`.",
    });
  }
  if (!flags.yes && !(await confirm("Trust these exact values in this clone?"))) return Exit.blocked;

  recordTrust(repository, await subjectToTrust(repository, entries));
  print(`Trusted ${plural(waiting.length, "setting")}. A changed value will wait for trust again.`);
  return Exit.pass;
}
