import { existsSync } from "node:fs";
import path from "node:path";
import { type Command, Option } from "commander";
import { loadSettings } from "../../config/resolve.ts";
import type { Report } from "../../findings/report.ts";
import { openRepository } from "../../git/repository.ts";
import { rememberBlock } from "../../policy/last-block.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { review } from "../../review/review.ts";
import type { ExitCode } from "../../support/exit.ts";
import { decodeText } from "../../support/files.ts";
import { emitOutcome, type Output } from "../emit.ts";
import {
  commitOptions,
  type OutputFlags,
  outputOptions,
  pathOptions,
  showExcusedOption,
  wholeNumber,
  withOptions,
} from "../flags.ts";
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";
import { type Progress, withProgress } from "../progress.ts";
import { readInput } from "../read-input.ts";
import { DiffCommand, modelOptions, type ReviewFlags, reviewRequest, scopeOptions } from "../review-flags.ts";

type Flags = ReviewFlags & OutputFlags & { showPrompt?: boolean; reply?: string; sandboxRerun?: number };

const NEED_FINDINGS = [
  "sarif",
  "codequality",
  "markdown",
  "compact",
  "minSeverity",
  "failOn",
  "showExcused",
  "updateBaseline",
  "sandboxRerun",
];
const NEED_A_MODEL = ["showPrompt", "verify", "costCheck"];
const REPLY_LIMIT_MIB = 16;

export const define: DefineCommand = (invocation) =>
  reviewCommand("review", invocation)
    .description("have a model review a change; what is staged, by default")
    .addHelpText(
      "after",
      examples({
        review: "Review what is staged",
        "review main...HEAD --fail-on high": "Review a branch, and exit 1 on a high or critical finding",
        "review --author alice --start-date 2026-12-01": "Review the commits that match",
        "review --reply findings.json": "Check and store what an agent found in `review --show-prompt --json`",
        "review --provider none": "Run the offline checks alone",
      }),
    );

export function reviewCommand(name: string, invocation: Invocation): Command {
  const own = [
    new Option("--sandbox-rerun [count]", "rerun tests that look flaky with review.sandbox_command")
      .preset("5")
      .argParser(wholeNumber)
      .conflicts("flaky"),
    new Option("--show-prompt", "print what would be sent, and send nothing").conflicts(NEED_FINDINGS),
    new Option("--reply <file>", "take this reply to --show-prompt --json, and ask no model; - reads stdin").conflicts(
      NEED_A_MODEL,
    ),
  ].map((option) => option.helpGroup("Review:"));
  const command = new DiffCommand(name).argument("[git-diff-args...]", "revisions, options and paths, as for git diff");
  return withOptions(command, scopeOptions(), pathOptions(), commitOptions(), modelOptions(), own, outputOptions(), [
    showExcusedOption(),
  ]).action(invocation.action((args: string[], flags: Flags) => run(invocation, args, flags)));
}

async function run(invocation: Invocation, args: readonly string[], flags: Flags): Promise<ExitCode> {
  const repository = await openRepository(invocation);
  const settings = await loadSettings(repository);
  const output: Output = { invocation, flags, config: settings.config, root: repository.root };
  const request = (progress: Progress): ReviewRequest => reviewRequest({ repository, settings }, args, flags, progress);
  if (flags.showPrompt) {
    const { printPrompts } = await import("../show-prompt.ts");
    return printPrompts(request, output);
  }

  const reply = flags.reply === undefined ? undefined : await readReply(flags.reply, invocation);
  const outcome = await withProgress(flags, (progress) =>
    review({ ...request(progress), reply, testRunner: testRunnerFor(flags, progress) }),
  );
  if (isEmpty(outcome.report) && !flags.unstaged && !flags.quiet) explainEmptyScope(invocation, args);
  rememberBlock(repository, outcome.report.findings);
  return emitOutcome(outcome, output);
}

async function readReply(file: string, { cwd }: Invocation): Promise<string> {
  const { bytes, source } = await readInput(file, cwd, REPLY_LIMIT_MIB, "Send the id and the findings alone.");
  return decodeText(bytes, source);
}

function testRunnerFor(flags: Flags, progress: Progress): ReviewRequest["testRunner"] {
  const warn = (line: string): void => {
    progress.stop();
    notice(line);
  };
  return async (repository, config) => {
    // Loading it would slow every review that has no use for it.
    if (!(flags.sandboxRerun ?? config.review.sandbox_rerun)) return undefined;
    const { createTestRunner } = await import("../../rerun/rerun.ts");
    return createTestRunner({ repository, config, attempts: flags.sandboxRerun, warn });
  };
}

function isEmpty({ meta: { coverage } }: Report): boolean {
  return coverage?.files === 0 && !coverage.skipped && coverage.commits === undefined;
}

function explainEmptyScope({ cwd }: Invocation, args: readonly string[]): void {
  if (args.length === 0) {
    notice("No staged change is in scope. --unstaged reviews the work tree, and HEAD~1 the last commit.");
  } else if (args.every((arg) => existsSync(path.resolve(cwd, arg)))) {
    notice("As in git diff, a path alone means its unstaged changes. For the staged ones, use --file or --dir.");
  }
}
