import { Command } from "commander";
import { UserError } from "../../support/errors.ts";
import { canAsk } from "../ask.ts";
import { type DefineCommand, examples } from "../invocation.ts";

const WITHOUT_A_TERMINAL = `Sign in to a coding agent (claude-cli, codex-cli, gemini-cli) or set a key such as ANTHROPIC_API_KEY, and run:
  commitbrief providers list
  commitbrief providers use PROVIDER [--model NAME]
  commitbrief providers test
For a server of your own, first run: commitbrief config set providers.PROVIDER.base_url URL`;

export const define: DefineCommand = (invocation) =>
  new Command("setup")
    .description("choose a coding agent or a model for reviews, and test it")
    .option("--local", "save for this repository only, in .commitbrief/config.yml")
    .addHelpText("after", examples({ setup: "For all your repositories", "setup --local": "For this one" }))
    .action(
      invocation.action(async (flags: { local?: boolean }) => {
        if (!canAsk()) {
          throw new UserError("setup asks questions, and there is no terminal to ask on.", {
            hint: WITHOUT_A_TERMINAL,
          });
        }
        const { runWizard } = await import("../setup/wizard.ts");
        return runWizard(invocation, flags.local);
      }),
    );
