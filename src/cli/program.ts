import { Command } from "commander";
import { UserError } from "../support/errors.ts";
import { VERSION } from "../support/version.ts";
import { COMMANDS } from "./commands.ts";
import { complain, examples, type Invocation } from "./invocation.ts";

const ROOT_FLAGS = ["-h", "--help", "-V", "--version"];

/** Habits from other tools that are too far from our spelling for commander to suggest it. */
const MEANT: Readonly<Record<string, string>> = {
  install: "install-hooks",
  uninstall: "uninstall-hooks",
  scan: "leaks",
  version: "--version",
};

const ROOT_HELP = `${examples({
  "install-hooks": "Stop secrets at every commit and push in this repository",
  leaks: "Look for secrets in the tracked files and recent history",
  review: "Have a model review what is staged",
})}

Exit codes: 0 pass, 1 blocked or found, 2 could not run.`;

/** The command line with the named commands loaded; all of them by default. */
export async function buildProgram(invocation: Invocation, names = Object.keys(COMMANDS)): Promise<Command> {
  const program = new Command("commitbrief")
    .description("Git hooks that stop secrets offline and hold commits to your review policy.")
    .version(VERSION)
    .enablePositionalOptions()
    .addHelpText("after", ROOT_HELP);
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (!names.includes(name)) continue;
    const command = (await load()).define(invocation);
    // A command with no description is for scripts or old habits, and stays out of the help.
    program.addCommand(command, { hidden: command.description() === "" });
  }
  throwInsteadOfExiting(program, "commitbrief");
  return program;
}

function throwInsteadOfExiting(command: Command, fullName: string): void {
  command
    .configureOutput({ writeErr: complain })
    .exitOverride()
    .showHelpAfterError(`Run \`${fullName} --help\` for usage.`);
  for (const child of command.commands) throwInsteadOfExiting(child, `${fullName} ${child.name()}`);
}

export async function runProgram(invocation: Invocation, typed: readonly string[]): Promise<void> {
  const args = await commandFirst(invocation, typed);
  const [first = ""] = args;
  if (Object.hasOwn(MEANT, first)) {
    throw new UserError(`There is no command "${first}".`, { hint: `Did you mean ${MEANT[first]}?` });
  }
  // `completion` describes all the others.
  const needed = Object.hasOwn(COMMANDS, first) && first !== "completion" ? [first] : undefined;
  const program = await buildProgram(invocation, first === "--version" ? [] : needed);
  await program.parseAsync(args, { from: "user" });
}

/** Flags may stand before the command's name, and with no name they are those of `review`. */
async function commandFirst(invocation: Invocation, args: readonly string[]): Promise<readonly string[]> {
  const [first = "-"] = args;
  if (!first.startsWith("-") || ROOT_FLAGS.includes(first)) return args;

  const [review] = (await buildProgram(invocation, ["review"])).commands;
  const takesValue = review?.options.filter(({ required }) => required).flatMap(({ short, long }) => [short, long]);
  const at = args.findIndex(
    (arg, index) => (arg === "--" || !arg.startsWith("-")) && !takesValue?.includes(args[index - 1] ?? ""),
  );
  const word = args[at] ?? "";
  return Object.hasOwn(COMMANDS, word) ? [word, ...args.toSpliced(at, 1)] : ["review", ...args];
}
