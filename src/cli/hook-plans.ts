// What the commands that install and uninstall hooks have in common.
import { InvalidArgumentError, Option } from "commander";
import { GATED_HOOKS, type GatedHook } from "../install/layout.ts";
import type { Plan } from "../install/steps.ts";
import { Exit, type ExitCode } from "../support/exit.ts";
import { printable, printableLine } from "../support/text.ts";
import { print } from "./invocation.ts";

export interface PlanFlags {
  hook?: GatedHook[];
  dryRun?: boolean;
}

export function planOptions(): Option[] {
  return [
    new Option("--hook <name>", "only this hook (repeatable)").choices(GATED_HOOKS).argParser(addHook),
    new Option("--dry-run", "show the plan and change nothing"),
  ];
}

function addHook(name: string, earlier: readonly GatedHook[] = []): GatedHook[] {
  const hook = GATED_HOOKS.find((known) => known === name.toLowerCase());
  if (!hook) throw new InvalidArgumentError(`Choose from ${GATED_HOOKS.join(", ")}.`);
  return [...earlier, hook];
}

/** Prints each step once it is done, so that after a failure the output shows how far it got. */
export async function carryOut(plan: Plan, flags: PlanFlags, say: { done: string; idle: string }): Promise<ExitCode> {
  for (const { summary, apply } of plan.steps) {
    if (!flags.dryRun) await apply();
    if (summary) print(printableLine(`${flags.dryRun ? "Would" : "  ✓"} ${summary}`));
  }
  if (!plan.steps.some(({ summary }) => summary)) print(say.idle);
  else print(flags.dryRun ? "Nothing was changed." : say.done);
  for (const note of plan.notes) print(`\n${printable(note)}`);
  return Exit.pass;
}
