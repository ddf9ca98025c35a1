// Programs that start another command or a script.
import path from "node:path";
import { shellWord } from "../../support/shell.ts";
import { type Command, foundPaths, type Surroundings, toCommand } from "./command.ts";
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

const WRAPPERS = new Map<string, Wrapper>([
  ...["builtin", "busybox", "caffeinate", "chronic", "command", "corepack", "cross-env", "nohup", "setsid"].map(
    (name): [string, Wrapper] => [name, {}],
  ),
  ...["npx", "pnpx", "bunx", "uvx", "npm", "pnpm", "yarn", "bun", "uv", "poetry", "pipenv", "pipx", "bundle"].map(
    (name): [string, Wrapper] => [name, PACKAGE_RUNNER],
  ),
  ["node", { short: "r", long: ["require", "import"] }],
  ["python", {}],
  ["python3", {}],
  ["env", { short: "uCS", long: ["unset", "chdir", "split-string"] }],
  ["sudo", { short: "ughpCDRTU", long: ["user", "group", "chdir"] }],
  ["doas", { short: "uC" }],
  ["exec", { short: "a" }],
  ["time", { short: "fo" }],
  ["nice", { short: "n", long: ["adjustment"] }],
  ["ionice", { short: "cn" }],
  ["stdbuf", { short: "ioe" }],
  ["watch", { short: "n" }],
  ["dotenv", { short: "ev" }],
  ["xargs", { short: "adEILnPs" }],
  ["timeout", { short: "ks", long: ["kill-after", "signal"], ownOperands: 1 }],
  ["flock", { short: "wE", ownOperands: 1 }],
  ["direnv", { ownOperands: 2 }],
  ["mise", { ownOperands: 1 }],
]);

const RUNNER_VERBS = ["exec", "x", "dlx", "run"];
const SHELLS = /^(sh|bash|dash|zsh|ksh|ash|fish|su|script)$/;
const WINDOWS_SHELLS = /^(cmd|powershell|pwsh)$/;

/** What `command` starts in its turn. */
export function startedBy(command: Command): (Command | NestedScript)[] {
  const { program, args } = command;
  if (SHELLS.test(program)) return startedByShell(command);
  if (WINDOWS_SHELLS.test(program)) {
    const at = args.findIndex((arg) => /^(\/+c|-c|-command)$/i.test(arg));
    return at === -1 ? [] : [{ ...command, script: args.slice(at + 1).join(" ") }];
  }
  if (program === "trap") return [{ ...command, script: args[0] ?? "" }];
  if (program === "find") return startedByFind(command);
  const wrapper = WRAPPERS.get(program);
  return wrapper ? startedByWrapper(command, wrapper) : [];
}

function startedByShell(command: Command): (Command | NestedScript)[] {
  const split = splitArguments(command.args, { short: "oO", long: ["rcfile", "init-file"], inOrder: true });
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
  const words = args.slice(at + 1).flatMap((word) => (word === "{}" ? found : word));
  return at === -1
    ? []
    : [
        toCommand(
          words.filter((word) => word !== ";" && word !== "+"),
          command,
        ),
      ];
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
