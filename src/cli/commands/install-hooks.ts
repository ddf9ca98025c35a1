import { Command } from "commander";
import { openRepository } from "../../git/repository.ts";
import { planInstall } from "../../install/install.ts";
import { defaultHooks, type GatedHook } from "../../install/layout.ts";
import { runningProgram } from "../../install/program.ts";
import type { Manager } from "../../install/site.ts";
import type { Plan } from "../../install/steps.ts";
import type { ExitCode } from "../../support/exit.ts";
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
      }),
    )
    .action(invocation.action((flags: Flags) => installHooks(invocation, flags)));

export async function installHooks(invocation: Invocation, flags: Flags): Promise<ExitCode> {
  const repository = await openRepository(invocation);
  const { manager, reviewOnPush, hook: hooks = defaultHooks(repository) } = flags;
  const plan = (): Promise<Plan> =>
    planInstall(repository, { program: runningProgram(), hooks, manager, reviewOnPush });
  const guarded = [...new Set(hooks)].map((hook) => GUARDED[hook]).join(" and ");
  return carryOut(repository, plan, flags, {
    done: `commitbrief now checks ${guarded} for secrets${reviewOnPush ? ", and has each push reviewed" : ""}.`,
    idle: `Nothing to do: commitbrief already checks ${guarded}.`,
  });
}
