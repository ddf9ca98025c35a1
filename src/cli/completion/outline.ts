// What can be typed after each command, read from its definition. The shells' scripts are written from this.
import type { Argument, Command, Option } from "commander";
import { defaultConfig } from "../../config/config.ts";
import { keyOf, toEntries } from "../../config/entries.ts";
import { PROVIDER_NAMES } from "../../config/provider-names.ts";

export type Value =
  | { readonly kind: "words"; readonly words: readonly string[] }
  | { readonly kind: "files" | "directories" | "revisions" | "anything" };

export interface Flag {
  /** With their dashes. */
  readonly names: readonly string[];
  readonly description: string;
  /** What has to follow it, if anything. */
  readonly value: Value | undefined;
}

export interface Outline {
  /** The words that lead here, starting with the program's name. */
  readonly path: readonly string[];
  readonly subcommands: readonly { readonly name: string; readonly description: string }[];
  readonly flags: readonly Flag[];
  /** Its first argument, and all of them if `isVariadic`. */
  readonly operand: Value | undefined;
  readonly isVariadic: boolean;
}

/** What a value can be, by the name that the help gives it. */
const BY_PLACEHOLDER: Readonly<Record<string, Value>> = {
  file: { kind: "files" },
  path: { kind: "files" },
  range: { kind: "revisions" },
  ranges: { kind: "revisions" },
  "git-diff-args": { kind: "revisions" },
  provider: { kind: "words", words: PROVIDER_NAMES },
  key: { kind: "words", words: toEntries(defaultConfig(), "").map(keyOf) },
};

/** The program first, then every command and subcommand that the help shows. */
export function outlineProgram(program: Command): Outline[] {
  const [root, ...rest] = outlineCommand(program, [program.name()]);
  if (!root) return [];
  // With no command, the flags are those of `review`.
  const isTaken = ({ names }: Flag): boolean => root.flags.some((own) => own.names[0] === names[0]);
  const review = rest.find(({ path }) => path[1] === "review")?.flags.filter((flag) => !isTaken(flag)) ?? [];
  return [{ ...root, flags: [...root.flags, ...review] }, ...rest];
}

function outlineCommand(command: Command, path: readonly string[]): Outline[] {
  const help = command.createHelp();
  const visible = help.visibleCommands(command);
  const own = visible.filter((child) => command.commands.includes(child));
  const [argument] = command.registeredArguments;
  const outline: Outline = {
    path,
    subcommands: own.map((child) => ({ name: child.name(), description: child.description() })),
    flags: help.visibleOptions(command).map(toFlag),
    operand: argument && valueFor(argument, argument.name()),
    isVariadic: argument?.variadic ?? false,
  };
  return [outline, ...own.flatMap((child) => outlineCommand(child, [...path, child.name()]))];
}

function toFlag(option: Option): Flag {
  const { short, long, description, required, flags } = option;
  const value: Value = long?.endsWith("-dir") ? { kind: "directories" } : valueFor(option, /<(.*)>/.exec(flags)?.[1]);
  return {
    names: [short, long].filter((name) => name !== undefined),
    description,
    value: required ? value : undefined,
  };
}

function valueFor({ argChoices }: Option | Argument, placeholder = ""): Value {
  return argChoices ? { kind: "words", words: argChoices } : (BY_PLACEHOLDER[placeholder] ?? { kind: "anything" });
}
