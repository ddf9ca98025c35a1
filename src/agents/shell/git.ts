// The ways in which git, or a program that runs git, gets past the hooks. See git(1), gitcli(7) and githooks(5).
import path from "node:path";
import { HOOKS_SETTING, switchesOn } from "../../install/switches.ts";
import { shellWord } from "../../support/shell.ts";
import { type Concern, skipsHooks } from "../decide.ts";
import { type Command, handlesText, toCommand } from "./command.ts";
import { type Arguments, hasOption, type OptionSyntax, splitArguments, valuesOf } from "./options.ts";
import type { NestedScript } from "./wrappers.ts";

/** The value of a git alias in the user's config. */
export type FindAlias = (name: string) => string | undefined;

type Effect = Concern | Command | NestedScript;

const GLOBAL_OPTIONS: OptionSyntax = {
  short: "cC",
  long: ["git-dir", "work-tree", "namespace", "config-env", "attr-source"],
  inOrder: true,
};

const MERGE_OPTIONS: OptionSyntax = { short: "mFsX", attached: "S", long: ["message", "file", "strategy-option"] };

/** The commands that run hooks, with the options of theirs that take a value. */
const RUN_HOOKS = new Map<string, OptionSyntax>([
  [
    "commit",
    {
      short: "mFcCtU",
      attached: "Su",
      long: `message file author date reedit-message reuse-message fixup squash trailer template cleanup
        pathspec-from-file`.split(/\s+/),
    },
  ],
  ["push", { short: "o", long: ["push-option", "repo", "receive-pack", "exec", "recurse-submodules"] }],
  ["rebase", { short: "xsX", attached: "Sr", long: ["exec", "onto", "strategy-option"] }],
  ["am", { attached: "SCp" }],
  ...["merge", "pull", "cherry-pick", "revert", "subtree"].map((name): [string, OptionSyntax] => [name, MERGE_OPTIONS]),
]);

/** Elsewhere `-n` means a dry run, no commit or no statistics. */
const SHORT_NO_VERIFY = ["commit", "am"];
/** These make a commit or push one, and run no hook. */
const PLUMBING = ["commit-tree", "send-pack"];

/** Common commands that run none of our hooks. git takes no alias for its own names, so none is looked up. */
const HARMLESS = new Set(
  `add blame branch cat-file check-ignore checkout clean clone describe diff fetch for-each-ref grep help init log
  ls-files ls-remote ls-tree merge-base reflog remote reset restore rev-list rev-parse shortlog show show-ref stash status
  switch symbolic-ref tag version worktree`.split(/\s+/),
);

/** Front ends of git and scripts that commit. They hand `--no-verify` on to git; to `cargo publish` it means something else. */
const COMMITS = /^(commit|push|gt|(git-)?cz|standard-version|commit-and-tag-version)$/;
/** `HUSKY=0 npm run release` has one of these words. `HUSKY=0 npm ci` has none, and is harmless. */
const MAY_COMMIT = /\b(commit|push|release|publish|version|deploy|ship|pr)\b|\.sh\b/i;
/** As in `npm install release-it`. */
const INSTALLS_PACKAGES = /^(i|install|add)$/;

export function inspectGit(git: Command, findAlias: FindAlias): Effect[] {
  const global = splitArguments(git.args, GLOBAL_OPTIONS);
  const [name = "help", ...args] = global.operands;
  if (HARMLESS.has(name)) return [];
  const settings = valuesOf(global, "-c", "--config-env");
  const command = { ...git, cwd: path.resolve(git.cwd, ...valuesOf(global, "-C")), args };
  if (name === "config") return inspectConfig(command);
  if (name === "apply") return [toCommand(["patch", ...args], command)];
  if (name === "rm" || name === "mv") {
    return hasOption(splitArguments(args), "-n", "--dry-run") ? [] : [toCommand([name, ...args], command)];
  }
  if (PLUMBING.includes(name)) return [skipsHooks(`git ${name}, which runs no hook`)];

  // git hands `-c` on to the commands that it starts, in this variable.
  const inherited = [git.variables.GIT_CONFIG_PARAMETERS ?? [], settings].flat().join("\n");
  const inner = { ...command, variables: { ...git.variables, GIT_CONFIG_PARAMETERS: inherited } };
  const syntax = RUN_HOOKS.get(name);
  if (!syntax) return startedByGit(name, inner, findAlias);
  const split = splitArguments(args, syntax);
  return [
    ...(skipsVerify(name, split)
      ? [skipsHooks(`git ${name} --no-verify${SHORT_NO_VERIFY.includes(name) ? ", or -n" : ""}`)]
      : []),
    ...(settings.some(isHooksSetting) ? [skipsHooks("another core.hooksPath")] : []),
    ...switchesIn(git),
    ...(name === "rebase" ? valuesOf(split, "-x", "--exec") : []).map((script) => ({ ...inner, script })),
  ];
}

/** For a program other than git, whose words are all that tells whether it commits. */
export function inspectGitCaller(command: Command): Concern[] {
  const words = [command.program, ...splitArguments(command.args).operands];
  if (handlesText(command.program) || INSTALLS_PACKAGES.test(command.program)) return [];
  if (words.slice(0, 2).some((word) => COMMITS.test(word))) return [...switchesIn(command), ...noVerifyIn(command)];
  return MAY_COMMIT.test(words.join(" ")) ? switchesIn(command) : [];
}

export function switchesIn({ variables }: Command): Concern[] {
  return switchesOn(variables).map((name) => skipsHooks(variables[name] === "0" ? `${name}=0` : `setting ${name}`));
}

function noVerifyIn({ args }: Command): Concern[] {
  const isFlag = (arg: string, at: number): boolean =>
    arg === "--no-verify" && !/^(-m|--message)$/.test(args[at - 1] ?? "");
  return args.some(isFlag) ? [skipsHooks("--no-verify")] : [];
}

/** The last of `--no-verify` and `--verify` wins. git accepts the beginning of a long option. */
function skipsVerify(name: string, { options }: Arguments): boolean {
  const abbreviates = (option: string, whole: string, least: string): boolean =>
    option.startsWith(least) && whole.startsWith(option);
  const skips = (option: string): boolean =>
    abbreviates(option, "--no-verify", "--no-v") || (option === "-n" && SHORT_NO_VERIFY.includes(name));
  const last = options.findLast((option) => skips(option.name) || abbreviates(option.name, "--verify", "--veri"));
  return last !== undefined && skips(last.name);
}

function isHooksSetting(setting: string): boolean {
  return HOOKS_SETTING.test(setting.split("=")[0] ?? "");
}

function startedByGit(name: string, command: Command, findAlias: FindAlias): Effect[] {
  const { args, variables } = command;
  if (name === "submodule" || name === "bisect") {
    const at = args.findIndex((arg) => arg === "foreach" || arg === "run");
    const { operands } = splitArguments(args.slice(at + 1), { inOrder: true });
    const script = operands.length === 1 ? operands.join() : operands.map(shellWord).join(" ");
    return at === -1 ? [] : [{ ...command, script }];
  }
  const key = `alias.${name}=`.toLowerCase();
  const setting = variables.GIT_CONFIG_PARAMETERS?.split("\n").findLast((line) => line.toLowerCase().startsWith(key));
  const alias = setting?.slice(key.length) ?? findAlias(name);
  return alias === undefined ? [...switchesIn(command), ...noVerifyIn(command)] : [aliasScript(alias, command)];
}

function aliasScript(alias: string, command: Command): NestedScript {
  const start = alias.startsWith("!") ? alias.slice(1) : `git ${alias}`;
  return { ...command, script: [start, ...command.args.map(shellWord)].join(" ") };
}

function inspectConfig(command: Command): Effect[] {
  const split = splitArguments(command.args, { short: "ft", long: ["file", "blob", "type", "default", "comment"] });
  const hasVerb = /^(get|set|unset|list|(remove|rename)-section)$/.test(split.operands[0] ?? "");
  const [key = "", value] = split.operands.slice(hasVerb ? 1 : 0);
  const actions = [hasVerb ? split.operands[0] : "", ...split.options.map(({ name }) => name)].join(" ");
  if (/\b(get|list)\b/.test(actions) || hasOption(split, "-l")) return [];
  const changesHooks = actions.includes("-section")
    ? /^(core|includeif\..*)$/i.test(key)
    : isHooksSetting(key) && (value !== undefined || actions.includes("unset"));
  if (changesHooks) return [skipsHooks("a change to core.hooksPath")];
  // An alias is judged when it is defined too, since the same script may go on to use it.
  return /^alias\./i.test(key) && value !== undefined ? [aliasScript(value, { ...command, args: [] })] : [];
}
