import { Command } from "commander";
import { openRepository, type Repository } from "../../git/repository.ts";
import { AGENT_SETTINGS } from "../../install/agents/entries.ts";
import { planInstall, usualHooks } from "../../install/install.ts";
import { type GatedHook, layout, shown } from "../../install/layout.ts";
import { isTransient, runningProgram } from "../../install/program.ts";
import type { Manager } from "../../install/site.ts";
import type { Plan } from "../../install/steps.ts";
import { isOnPath } from "../../support/command-note.ts";
import type { ExitCode } from "../../support/exit.ts";
import { shellWord } from "../../support/shell.ts";
import { choiceOption, withOptions } from "../flags.ts";
import { carryOut, type PlanFlags, planOptions } from "../hook-plans.ts";
import { type DefineCommand, examples, type Invocation } from "../invocation.ts";

interface Flags extends PlanFlags {
  manager?: Manager;
  reviewOnPush?: boolean;
}

const GUARDED: Readonly<Record<GatedHook, string>> = {
  "pre-commit": "commits",
  "pre-push": "pushes",
  "pre-receive": "incoming pushes",
};

export const define: DefineCommand = (invocation) =>
  withOptions(new Command("install-hooks"), planOptions())
    .description("check every commit and push of this repository")
    .addOption(
      choiceOption("--manager <name>", "husky sets husky up; native changes no tracked file", ["native", "husky"]),
    )
    .option("--review-on-push", "also have a model review each push")
    .addHelpText(
      "after",
      examples({
        "install-hooks": "Guard commits and pushes; in a bare repository, incoming pushes",
        "install-hooks --dry-run": "See what would change",
        "install-hooks --manager husky": "Share the hooks with the team",
        "install-hooks --agent claude": "Also keep Claude Code from skipping them, and from writing secrets",
      }),
    )
    .action(invocation.action((flags: Flags) => installHooks(invocation, flags)));

export async function installHooks(invocation: Invocation, flags: Flags): Promise<ExitCode> {
  const repository = await openRepository(invocation);
  const { manager, reviewOnPush, agent: agents = [] } = flags;
  const hooks = flags.hook ?? (await usualHooks(repository));
  const program = runningProgram();
  const plan = async (): Promise<Plan> => {
    const { steps, notes } = await planInstall(repository, { program, hooks, agents, manager, reviewOnPush });
    const hasNoCommand = isTransient(program.dir) && !isOnPath(repository.env) && !flags.dryRun;
    return { steps, notes: hasNoCommand ? [...notes, howToRunCommands(repository)] : notes };
  };
  const guarded = hooks.map((hook) => GUARDED[hook]).join(" and ");
  const titles = agents.map((agent) => AGENT_SETTINGS[agent].title).join(" and ");
  const andAgents = titles && ` It also guards ${titles}.`;
  return carryOut(repository, plan, flags, {
    done: `commitbrief now checks ${guarded} for secrets${reviewOnPush ? ", and has each push reviewed" : ""}.${andAgents}`,
    idle: `Nothing to do: commitbrief already checks ${guarded}.${andAgents}`,
  });
}

function howToRunCommands(repository: Repository): string {
  const launcher = shellWord(shown(repository, layout(repository).launcher));
  return `\`commitbrief\` is not on PATH. From the repository's root, its other commands run like this:\n    ${launcher} doctor`;
}
