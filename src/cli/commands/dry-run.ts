import { loadSettings } from "../../config/resolve.ts";
import { openRepository } from "../../git/repository.ts";
import { renderJson } from "../../report/json.ts";
import { dryRun } from "../../review/preview.ts";
import { Exit } from "../../support/exit.ts";
import { emit } from "../emit.ts";
import { commitOptions, type OutputFlags, outputOptions, pathOptions, withOptions } from "../flags.ts";
import { type DefineCommand, examples } from "../invocation.ts";
import { withProgress } from "../progress.ts";
import { renderDryRun } from "../render-dry-run.ts";
import { DiffCommand, modelOptions, type ReviewFlags, reviewRequest, scopeOptions } from "../review-flags.ts";

export const define: DefineCommand = (invocation) =>
  withOptions(
    new DiffCommand("dry-run"),
    scopeOptions(),
    pathOptions(),
    commitOptions(),
    modelOptions("--no-cost-check", "--yes", "--no-flaky", "--no-baseline", "--update-baseline"),
    outputOptions("--sarif", "--codequality", "--markdown", "--compact", "--min-severity", "--fail-on", "--color"),
  )
    .description("show what a review would cover and cost, with no call and no key")
    .argument("[git-diff-args...]", "revisions, options and paths, as for git diff")
    .addHelpText(
      "after",
      examples({
        "dry-run": "What is staged",
        "dry-run --text payments --verbose": "The matching commits, with every file",
      }),
    )
    .action(
      invocation.action(async (args: string[], flags: ReviewFlags & OutputFlags) => {
        const repository = await openRepository(invocation);
        const settings = await loadSettings(repository);
        const preview = await withProgress(flags, (progress) =>
          dryRun(reviewRequest({ repository, settings }, args, flags, progress)),
        );
        emit(flags.json ? renderJson(preview) : renderDryRun(preview, flags.verbose), { invocation, flags });
        return Exit.pass;
      }),
    );
