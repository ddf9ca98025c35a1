import { Command } from "commander";
import { openRepository } from "../../git/repository.ts";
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
      }),
    )
    .action(invocation.action((flags: PlanFlags) => uninstallHooks(invocation, flags)));

export async function uninstallHooks(invocation: Invocation, flags: PlanFlags): Promise<ExitCode> {
  const repository = await openRepository(invocation);
  return carryOut(repository, () => planUninstall(repository, flags.hook ?? GATED_HOOKS), flags, {
    done: `Removed commitbrief from ${flags.hook?.join(" and ") ?? "this repository's hooks"}.`,
    idle: `Nothing to do: commitbrief is not in ${flags.hook?.join(" or ") ?? "this repository's hooks"}.`,
  });
}
