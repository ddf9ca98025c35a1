import { Command, Option } from "commander";
import { outcomeOf } from "../../findings/outcome.ts";
import { type FailOn, SEVERITIES } from "../../findings/severity.ts";
import { locatePull } from "../../forge/github/address.ts";
import { PullApi } from "../../forge/github/api.ts";
import { scopeNotes } from "../../forge/github/draft.ts";
import { postReview } from "../../forge/github/post.ts";
import { reviewPull } from "../../forge/github/review-pull.ts";
import type { GitContext } from "../../git/run.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { emitOutcome } from "../emit.ts";
import {
  choiceOption,
  type OutputFlags,
  outputOptions,
  type PathFlags,
  pathFilter,
  pathOptions,
  withOptions,
} from "../flags.ts";
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";
import { withProgress } from "../progress.ts";
import { type ModelFlags, modelOptions, reviewRequest } from "../review-flags.ts";

interface Flags extends PathFlags, ModelFlags, OutputFlags {
  repo?: string;
  post: boolean;
  approve: boolean;
  requestChangesOn?: FailOn;
}

const EXAMPLES = examples({
  "remote pr 42 --no-post": "Review a pull request of this repository, and only print the findings",
  "remote pr 42 --request-changes-on high": "Post the review, and request changes for a high or critical finding",
});

function pullOptions(): Option[] {
  const severities = [...SEVERITIES, "any", "none"];
  return [
    new Option("-R, --repo <[host/]owner/name>", "the repository (default: that of this clone)"),
    new Option("--no-post", "print the review, and post nothing").conflicts(["requestChangesOn", "approve"]),
    new Option("--no-approve", "comment even when nothing is found"),
    choiceOption("--request-changes-on <severity>", "request changes on a finding this grave", severities),
  ];
}

export const define: DefineCommand = (invocation) => {
  const ofModel = modelOptions("--no-baseline", "--update-baseline");
  const pr = withOptions(new Command("pr"), pullOptions(), pathOptions(), ofModel, outputOptions())
    .description("review a GitHub pull request through gh, and post the findings as one review")
    .argument("<id>", "its number, its URL or OWNER/NAME#NUMBER")
    .addHelpText("after", EXAMPLES)
    .action(invocation.action((id: string, flags: Flags) => run(invocation, id, flags)));
  return new Command("remote")
    .description("review a GitHub pull request")
    .addCommand(pr)
    .addHelpText("after", EXAMPLES);
};

async function run(invocation: Invocation, id: string, flags: Flags): Promise<ExitCode> {
  const tell = (lines: readonly string[]): void => {
    if (!flags.quiet) lines.forEach(notice);
  };
  const context = withTimeLimit(invocation, flags.timeout);
  const api = new PullApi(context, await locatePull(context, id, flags.repo));
  const reviewed = await withProgress(flags, (progress) =>
    reviewPull(context, api, {
      paths: pathFilter(flags),
      request: (repository, settings) => reviewRequest({ repository, settings }, [], flags, progress),
      onProgress: progress.update,
    }),
  );
  const { report, config, secrets, isStopped } = reviewed;
  // Printed first, so that a failure to post does not lose it.
  const exit = await emitOutcome(outcomeOf(report), { invocation, flags, config });
  tell(scopeNotes(reviewed));
  if (isStopped) notice("The pull request adds a secret, so no model saw it. --allow-secrets reviews it masked.");
  if (flags.post) tell(await postReview(api, reviewed, flags));

  if (secrets.length > 0 && !flags.allowSecrets) return Exit.blocked;
  return report.meta.degrade_reason ? Exit.couldNotRun : exit;
}

/** The review keeps a limit of its own, which does not count the time spent on GitHub. */
function withTimeLimit({ cwd, env, signal }: Invocation, limit: number | undefined): GitContext {
  if (limit === undefined) return { cwd, env, signal };
  const deadline = new AbortController();
  const timedOut = new UserError(`The run timed out after ${limit / 1000} s.`, { hint: "Allow more with --timeout." });
  setTimeout(() => deadline.abort(timedOut), limit).unref();
  return { cwd, env, signal: AbortSignal.any([signal, deadline.signal]) };
}
