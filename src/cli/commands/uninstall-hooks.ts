import { Command } from "commander";
import { openRepository } from "../../git/repository.ts";
import { AGENT_SETTINGS, AGENTS } from "../../install/agents/entries.ts";
import { GATED_HOOKS } from "../../install/layout.ts";
import { planUninstall } from "../../install/uninstall.ts";
import type { ExitCode } from "../../support/exit.ts";
import { withOptions } from "../flags.ts";
import { carryOut, type PlanFlags, planOptions } from "../hook-plans.ts";
import { type DefineCommand, examples, type Invocation } from "../invocation.ts";

export const define: DefineCommand = (invocation) =>
  withOptions(new Command("uninstall-hooks"), planOptions())
    .description("remove the hooks and put back what was there")
    .addHelpText(
      "after",
      examples({
        "uninstall-hooks": "Remove them all",
        "uninstall-hooks --hook pre-push": "Keep the check on commits",
        "uninstall-hooks --agent cursor": "Take only our entries out of Cursor's settings",
      }),
    )
    .action(invocation.action((flags: PlanFlags) => uninstallHooks(invocation, flags)));

export async function uninstallHooks(invocation: Invocation, flags: PlanFlags): Promise<ExitCode> {
  const repository = await openRepository(invocation);
  const { hook = [], agent = [] } = flags;
  const named = [...hook, ...agent.map((name) => AGENT_SETTINGS[name].file)];
  const [hooks, agents] = named.length > 0 ? [hook, agent] : [GATED_HOOKS, AGENTS];
  return carryOut(repository, () => planUninstall(repository, hooks, agents), flags, {
    done: `Removed commitbrief from ${named.join(" and ") || "this repository's hooks"}.`,
    idle: `Nothing to do: commitbrief is not in ${named.join(" or ") || "this repository's hooks"}.`,
  });
}
