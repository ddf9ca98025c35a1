// Programs that start another command or a script.
import path from "node:path";
import { shellWord } from "../../support/shell.ts";
import { type Command, foundPaths, handlesText, programName, type Surroundings, toCommand } from "./command.ts";
import { hasOption, type OptionSyntax, splitArguments, valuesOf } from "./options.ts";
import { positionalParameters } from "./words.ts";

/** A script that a command hands to a shell. */
export interface NestedScript extends Surroundings {
  readonly script: string;
}

interface Wrapper extends OptionSyntax {
  /** How many operands of its own come before the command. */
  readonly ownOperands?: number;
}

const PACKAGE_RUNNER: Wrapper = { short: "pcCF", long: ["package", "call", "prefix", "filter", "dir", "cwd"] };

/** A wrapper that is not listed is still seen to start git or a shell. */
const WRAPPERS = new Map<string, Wrapper>([
  ...["builtin", "busybox", "command", "corepack", "cross-env", "nohup", "python", "python3"].map(
    (name): [string, Wrapper] => [name, {}],
  ),
  ...["npx", "pnpx", "bunx", "uvx", "npm", "pnpm", "yarn", "bun", "uv", "poetry", "pipenv", "pipx", "bundle"].map(
    (name): [string, Wrapper] => [name, PACKAGE_RUNNER],
  ),
  ["node", { short: "r", long: ["require", "import"] }],
  ["env", { short: "uCS", long: ["unset", "chdir", "split-string"] }],
  ["sudo", { short: "ughpCDRTU", long: ["user", "group", "chdir"] }],
  ["doas", { short: "uC" }],
  ["exec", { short: "a" }],
  ["time", { short: "fo" }],
  ["nice", { short: "n", long: ["adjustment"] }],
  ["xargs", { short: "adEILnPs" }],
  ["timeout", { short: "ks", long: ["kill-after", "signal"], ownOperands: 1 }],
]);

const RUNNER_VERBS = ["exec", "x", "dlx", "run"];
const SHELLS = /^(sh|bash|dash|zsh|ksh|ash|fish|source|\.)$/;
/** They take a script as one argument, in no fixed place. */
const TAKE_SCRIPTS = /^(su|script|flock|watch|trap|nix-shell)$/;
const WINDOWS_SHELLS = /^(cmd|powershell|pwsh)$/;

/** What `command` starts in its turn. */
export function startedBy(command: Command): (Command | NestedScript)[] {
  const { program, args } = command;
  if (SHELLS.test(program)) return startedByShell(command);
  if (WINDOWS_SHELLS.test(program)) {
    const at = args.findIndex((arg) => /^(\/+c|-c|-command)$/i.test(arg));
    return at === -1 ? [] : [{ ...command, script: args.slice(at + 1).join(" ") }];
  }
  if (program === "find") return startedByFind(command);
  const wrapper = WRAPPERS.get(program);
  return wrapper ? startedByWrapper(command, wrapper) : startedByUnknown(command);
}

/** As in `op run -- git commit` and `docker exec app sh -c …`. */
function startedByUnknown(command: Command): (Command | NestedScript)[] {
  const { program, args } = command;
  const at = handlesText(program) ? -1 : args.findIndex((arg) => /^(git|env|(ba|z)?sh)$/.test(programName(arg)));
  if (at !== -1) return [toCommand(args.slice(at), command)];
  return TAKE_SCRIPTS.test(program) ? args.map((script) => ({ ...command, script })) : [];
}

function startedByShell(command: Command): (Command | NestedScript)[] {
  const args = command.args.map((arg) => arg.replace(/^\+(?=\w+$)/, "-"));
  const split = splitArguments(args, { short: "oO", long: ["rcfile", "init-file"], inOrder: true });
  const { operands } = split;
  if (hasOption(split, "-c", "--command")) {
    const variables = { ...command.variables, ...positionalParameters(operands.slice(2)) };
    return [{ ...command, variables, script: operands[0] ?? "" }];
  }
  if (operands.length > 0 && !hasOption(split, "-s")) return [toCommand(operands, command)];
  return command.input === undefined ? [] : [{ ...command, input: undefined, script: command.input }];
}

function startedByFind(command: Command): Command[] {
  const { args } = command;
  const found = foundPaths(args);
  if (args.includes("-delete")) return [toCommand(["rm", ...found], command)];
  const at = args.findIndex((arg) => /^-(exec|ok)(dir)?$/.test(arg));
  if (at === -1) return [];
  const words = args.slice(at + 1).filter((word) => word !== ";" && word !== "+");
  return [toCommand(withInput(words, found, "{}"), command)];
}

function startedByWrapper(command: Command, wrapper: Wrapper): (Command | NestedScript)[] {
  const { program, input } = command;
  const split = splitArguments(command.args, { ...wrapper, inOrder: true });
  if (program === "command" && hasOption(split, "-v", "-V")) return [];
  let words = split.operands.slice(wrapper.ownOperands);
  // The runner's own options may also follow its verb.
  if (wrapper === PACKAGE_RUNNER && RUNNER_VERBS.includes(words[0] ?? "")) {
    return startedByWrapper({ ...command, args: words.slice(1) }, wrapper);
  }
  if (words[0] === "--") words = words.slice(1);
  if (program === "xargs") words = withInput(words, input?.match(/\S+/g) ?? [], valuesOf(split, "-I")[0]);

  const variables = { ...command.variables };
  for (const name of program === "env" ? valuesOf(split, "-u", "--unset") : []) variables[name] = undefined;
  for (; /^\w+=/.test(words[0] ?? ""); words = words.slice(1)) {
    const [name = "", value] = words[0]?.split(/=(.*)/s) ?? [];
    variables[name] = value;
  }
  const cwd = path.resolve(command.cwd, ...(program === "env" ? valuesOf(split, "-C", "--chdir") : []));
  const [script] = valuesOf(split, ...(wrapper === PACKAGE_RUNNER ? ["-c", "--call"] : ["-S", "--split-string"]));
  if (script) return [{ cwd, variables, input, script: [script, ...words.map(shellWord)].join(" ") }];
  return words.length === 0 ? [] : [toCommand(words, { cwd, variables, input })];
}

function withInput(words: readonly string[], items: readonly string[], placeholder: string | undefined): string[] {
  if (placeholder === undefined) return [...words, ...items];
  return words.flatMap((word) => (word === placeholder ? items : word.replaceAll(placeholder, items.join(" "))));
}
