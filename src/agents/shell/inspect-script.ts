// What a shell script would do that concerns the hooks. Nothing is run and no file is read.
import type { GitContext } from "../../git/run.ts";
import { UserError } from "../../support/errors.ts";
import type { Concern } from "../decide.ts";
import type { Write } from "../writes/write.ts";
import { type Command, programName } from "./command.ts";
import { inspectOwnCommand } from "./commitbrief.ts";
import { writesOf } from "./file-commands.ts";
import { type FindAlias, inspectGit, inspectGitCaller, switchesIn } from "./git.ts";
import { ScriptReader } from "./script.ts";
import { type NestedScript, startedBy } from "./wrappers.ts";

const DEEPEST_NESTING = 32;

export interface ScriptEffects {
  readonly concerns: Concern[];
  readonly writes: Write[];
}

/** Of the environment only HOME counts: a switch that the person has set there is not the agent's doing. */
export function inspectScript(script: string, { cwd, env }: GitContext, findAlias: FindAlias): ScriptEffects {
  const reader = new ScriptReader();
  const concerns: Concern[] = [];

  const follow = (effect: Concern | Command | NestedScript, depth: number): void => {
    if (depth > DEEPEST_NESTING) throw new UserError(`the command is nested more than ${DEEPEST_NESTING} deep`);
    if ("what" in effect) concerns.push(effect);
    else if ("script" in effect) {
      const commands = reader.read(effect.script, effect);
      for (const command of commands) follow(command, depth + 1);
      // Some agents keep their shell, so a script that ends by exporting a switch sets it for the next call.
      const last = commands.at(-1);
      if (depth === 0 && last?.program === "export") concerns.push(...switchesIn(last));
    } else {
      reader.writes.push(...writesOf(effect));
      const effects = [...effectsOf(effect, findAlias), ...scriptJustWritten(effect, reader.writes)];
      for (const next of effects) follow(next, depth + 1);
    }
  };
  follow({ script, cwd, variables: { HOME: env.HOME ?? env.USERPROFILE } }, 0);
  return { concerns, writes: reader.writes };
}

function effectsOf(command: Command, findAlias: FindAlias): (Concern | Command | NestedScript)[] {
  if (command.program === "git") return inspectGit(command, findAlias);
  const started = startedBy(command);
  return [...(started.length > 0 ? started : inspectGitCaller(command)), ...inspectOwnCommand(command)];
}

/** A shell script that this very call writes is known, and can be followed. */
function scriptJustWritten(command: Command, writes: readonly Write[]): NestedScript[] {
  if (!command.program.endsWith(".sh")) return [];
  const script = writes.findLast(({ file, text }) => text !== "" && programName(file) === command.program)?.text;
  return script === undefined ? [] : [{ ...command, script }];
}
