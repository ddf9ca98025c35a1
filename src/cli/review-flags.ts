// The flags that say what to review and how, and the request that they become.
import { Command, Option, type ParseOptionsResult } from "commander";
import { CONTEXT_MODES, type ContextMode } from "../config/config.ts";
import { PROVIDER_NAMES } from "../config/provider-names.ts";
import { isDiffOption } from "../git/diff-arguments.ts";
import type { ReviewRequest, Scope } from "../review/request.ts";
import { canAsk, confirm } from "./ask.ts";
import { type CommitFlags, choiceOption, commitFilter, milliseconds, type PathFlags, pathFilter } from "./flags.ts";
import { notice } from "./invocation.ts";
import type { Progress } from "./progress.ts";

export interface ScopeFlags {
  staged?: boolean;
  unstaged?: boolean;
}

export interface ModelFlags {
  provider?: string;
  model?: string;
  lang?: string;
  timeout?: number;
  cache?: boolean;
  costCheck?: boolean;
  allowSecrets?: boolean;
  verify?: boolean;
  context?: ContextMode;
  intent?: string;
  yes?: boolean;
  flaky?: boolean;
  baseline?: boolean;
  updateBaseline?: boolean;
}

export type ReviewFlags = ScopeFlags & ModelFlags & PathFlags & CommitFlags & { quiet?: boolean };

/** A command whose operands are arguments of `git diff`: its options and its `--` are kept among them. */
export class DiffCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const separator = args.includes("--") ? args.indexOf("--") : args.length;
    // Left to commander, `--sandbox-rerun main` would take the revision for its count.
    const own = args.slice(0, separator).map((arg, at) => {
      const { presetArg } = this.options.find(({ long, optional }) => optional && long === arg) ?? {};
      return presetArg === undefined || /^\d{1,4}$/.test(args[at + 1] ?? "") ? arg : `${arg}=${presetArg}`;
    });
    const { operands, unknown } = super.parseOptions(own);
    const isGits = (arg: string): boolean => !arg.startsWith("-") || isDiffOption(arg);
    return {
      operands: [...operands, ...unknown.filter(isGits), ...args.slice(separator)],
      unknown: unknown.filter((arg) => !isGits(arg)),
    };
  }
}

export function scopeOptions(): Option[] {
  return [
    new Option("-s, --staged", "what is staged (the default)").conflicts("unstaged"),
    new Option("-u, --unstaged", "changes to tracked files that are not staged"),
  ].map((option) => option.helpGroup("Scope:"));
}

/** The flags of a model review, less those that a command names as beyond it. */
export function modelOptions(...without: readonly string[]): Option[] {
  return [
    choiceOption("--provider <name>", "who reviews; none runs the offline checks alone", [...PROVIDER_NAMES, "none"]),
    new Option("--model <name>", "the provider's model"),
    new Option("--lang <language>", "the language of the findings, such as en or de"),
    new Option("--timeout <time>", "end the whole run after this long, such as 90s or 10m").argParser(milliseconds),
    choiceOption(
      "--context <mode>",
      "what the model sees: the diff alone, related code too, or also what it looks up",
      CONTEXT_MODES,
    ),
    new Option("--intent <text>", "what the change is for, where there is no commit message yet"),
    new Option("--verify", "make one more call that tries to refute each finding"),
    new Option("--no-cache", "ask the model again, and replace the stored review"),
    new Option("--no-cost-check", "go on whatever the estimate"),
    new Option("-y, --yes", "answer yes to the question about cost"),
    new Option("--allow-secrets", "go on, with them masked, when added lines hold secrets"),
    new Option("--no-flaky", "do not look for flaky tests"),
    new Option("--no-baseline", "show the findings that the baseline accepts").conflicts("updateBaseline"),
    new Option("--update-baseline", "accept the findings, so that they no longer show or block"),
  ]
    .filter(({ long = "" }) => !without.includes(long))
    .map((option) => option.helpGroup("Review:"));
}

export function reviewRequest(
  { repository, settings }: Pick<ReviewRequest, "repository" | "settings">,
  diffArgs: readonly string[],
  flags: ReviewFlags,
  progress: Progress,
): ReviewRequest {
  const { provider, model, lang, verify, context, intent, allowSecrets } = flags;
  const commits = commitFilter(flags);
  return {
    repository,
    settings,
    commits,
    provider,
    model,
    lang,
    verify,
    context,
    intent,
    allowSecrets,
    scope: scopeOf(diffArgs, flags, commits !== undefined),
    paths: pathFilter(flags),
    timeoutMs: flags.timeout,
    // Commander sets a `--no-` flag to true when it is absent, which must not override the config.
    cache: flags.cache === false ? "refresh" : undefined,
    flaky: flags.flaky === false ? false : undefined,
    baseline: flags.updateBaseline ? "update" : flags.baseline === false ? "ignore" : undefined,
    ignoresCost: flags.costCheck === false,
    async approveCost(question) {
      if (flags.yes || flags.costCheck === false) return true;
      progress.stop();
      return canAsk() && confirm(question);
    },
    onProgress: progress.update,
    onNotice(message) {
      progress.stop();
      if (!flags.quiet) notice(message);
    },
  };
}

function scopeOf(args: readonly string[], { staged, unstaged }: ScopeFlags, isWalk: boolean): Scope | undefined {
  const named = staged ? "staged" : unstaged ? "unstaged" : undefined;
  if (args.length === 0 || (named && isWalk)) return named && { kind: named };
  // Options alone, as in `review -w`, say how to compare and not what.
  const isDefault = !named && !isWalk && args.every((arg) => arg.startsWith("-") && arg !== "--");
  return { kind: "diff", args: staged || isDefault ? ["--cached", ...args] : args };
}
