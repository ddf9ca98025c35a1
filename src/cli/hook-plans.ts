// What the commands that install and uninstall hooks have in common.
import { InvalidArgumentError, Option } from "commander";
import type { Repository } from "../git/repository.ts";
import { AGENTS, type Agent } from "../install/agents/entries.ts";
import { GATED_HOOKS, type GatedHook } from "../install/layout.ts";
import { exclusively } from "../install/lock.ts";
import type { Plan } from "../install/steps.ts";
import { Exit, type ExitCode } from "../support/exit.ts";
import { printable, printableLine } from "../support/text.ts";
import { print } from "./invocation.ts";

export interface PlanFlags {
  hook?: GatedHook[];
  agent?: Agent[];
  dryRun?: boolean;
}

export function planOptions(): Option[] {
  return [
    repeatable("--hook <name>", "only this hook", GATED_HOOKS),
    repeatable("--agent <name>", "this coding agent's hooks", AGENTS),
    new Option("--dry-run", "show the plan and change nothing"),
  ];
}

function repeatable(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, `${description} (repeatable)`).choices(choices).argParser((typed, earlier?: string[]) => {
    if (!choices.includes(typed.toLowerCase())) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
    return [...new Set([...(earlier ?? []), typed.toLowerCase()])];
  });
}

interface Wording {
  readonly done: string;
  readonly idle: string;
}

export function carryOut(
  repository: Repository,
  makePlan: () => Promise<Plan>,
  flags: PlanFlags,
  say: Wording,
): Promise<ExitCode> {
  const work = async (): Promise<ExitCode> => follow(await makePlan(), flags, say);
  return flags.dryRun ? work() : exclusively(repository, work);
}

/** Prints each step once it is done, so that after a failure the output shows how far it got. */
async function follow(plan: Plan, flags: PlanFlags, say: Wording): Promise<ExitCode> {
  for (const { summary, apply } of plan.steps) {
    if (!flags.dryRun) await apply();
    if (summary) print(printableLine(`${flags.dryRun ? "Would" : "  ✓"} ${summary}`));
  }
  if (!plan.steps.some(({ summary }) => summary)) print(say.idle);
  else print(flags.dryRun ? "Nothing was changed." : say.done);
  for (const note of plan.notes) print(`\n${printable(note)}`);
  return Exit.pass;
}
