import { Command } from "commander";
import { runHook } from "../../gate/run-hook.ts";
import { withCommandNote } from "../../support/command-note.ts";
import type { DefineCommand } from "../invocation.ts";

/** What the installed hooks run, for a hook manager's config. With no description, it stays out of the help. */
export const define: DefineCommand = (invocation) =>
  new Command("hook")
    .argument("<name>", "pre-commit, pre-push or pre-receive; or agent, followed by the agent's name")
    .argument("[args...]", "the arguments that git gave the hook")
    .action(
      invocation.action(async (name: string, args: string[]) => {
        const { exitCode, message } = await runHook(invocation, name, args);
        process.stderr.write(`${withCommandNote(message, invocation.env)}\n`);
        return exitCode;
      }),
    );
