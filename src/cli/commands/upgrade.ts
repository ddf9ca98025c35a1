import { Command } from "commander";
import { runningProgram } from "../../install/program.ts";
import { Exit } from "../../support/exit.ts";
import { printableLine } from "../../support/text.ts";
import { upgrade } from "../../upgrade/upgrade.ts";
import { type DefineCommand, examples, print } from "../invocation.ts";

export const define: DefineCommand = (invocation) =>
  new Command("upgrade")
    .description("upgrade commitbrief, from where this copy came")
    .option("--check", "report, and change nothing")
    .addHelpText("after", examples({ upgrade: "Get the newest version", "upgrade --check": "See what that would do" }))
    .action(
      invocation.action(async ({ check = false }: { check?: boolean }) => {
        await upgrade({ ...invocation, program: runningProgram(), check, say: (line) => print(printableLine(line)) });
        return Exit.pass;
      }),
    );
