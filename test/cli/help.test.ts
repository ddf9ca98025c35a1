import { execFileSync } from "node:child_process";
import type { Command } from "commander";
import { expect, test } from "vitest";
import type { Invocation } from "../../src/cli/invocation.ts";
import { buildProgram, runProgram } from "../../src/cli/program.ts";

/** Parses as usual, but reports that a command was reached in place of running it. */
function rehearsal(onReached = () => {}): Invocation {
  return { cwd: "/", env: {}, signal: new AbortController().signal, action: () => async () => onReached() };
}

function examplesOf(command: Command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help.split("\nExamples:\n")[1]?.match(/(?<=^ {2}commitbrief ).*/gm) ?? [];
}

/** The arguments that a shell would pass, up to a pipe or a redirection. */
function wordsOf(example: string) {
  const [line] = example.split(/ [|<>] /);
  return execFileSync("sh", ["-fc", `printf '%s\\0' ${line}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
}

function withDescendants(command: Command, path: string[] = []): [string, Command][] {
  const visible = command
    .createHelp()
    .visibleCommands(command)
    .filter((child) => command.commands.includes(child));
  return [[path.join(" "), command], ...visible.flatMap((child) => withDescendants(child, [...path, child.name()]))];
}

test.for(withDescendants(await buildProgram(rehearsal())))(
  "`%s --help` has examples, and each parses",
  async ([name, command]) => {
    const examples = examplesOf(command);
    expect(examples.filter((example) => example.startsWith(name))).not.toEqual([]);
    for (const example of examples) {
      let isReached = false;
      await runProgram(
        rehearsal(() => {
          isReached = true;
        }),
        wordsOf(example),
      );
      expect(isReached, example).toBe(true);
    }
  },
);
