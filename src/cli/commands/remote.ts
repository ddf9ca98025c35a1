import { Command, Option } from "commander";
import { type FailOn, SEVERITIES } from "../../findings/severity.ts";
import type { Waiting } from "../../forge/api.ts";
import { type Forge, ReadOnlyToken } from "../../forge/forge.ts";
import { locatePull } from "../../forge/github/address.ts";
import { GitHub } from "../../forge/github/github.ts";
import { locateMergeRequest } from "../../forge/gitlab/address.ts";
import { GitLab } from "../../forge/gitlab/gitlab.ts";
import { NEEDS_TOKEN, tokenFor } from "../../forge/gitlab/http.ts";
import { postReview } from "../../forge/post.ts";
import { type PullReview, reviewPull } from "../../forge/review-pull.ts";
import { scopeNotes } from "../../forge/summary.ts";
import type { GitContext } from "../../git/run.ts";
import { EXIT_BY_VERDICT } from "../../policy/verdict.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { emitOutcome } from "../emit.ts";
import { choiceOption, type OutputFlags, outputOptions, type PathFlags, pathOptions, withOptions } from "../flags.ts";
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";
import { withProgress } from "../progress.ts";
import { type ModelFlags, modelOptions, reviewRequest } from "../review-flags.ts";

interface Flags extends PathFlags, ModelFlags, OutputFlags {
  repo?: string;
  post: boolean;
  approve: boolean;
  policy?: boolean;
  requestChangesOn?: FailOn;
}

type Connect = (context: GitContext, id: string, flags: Flags, waiting: Waiting) => Promise<Forge>;

const PR_EXAMPLES = {
  "remote pr 42 --no-post": "Review a pull request of this repository, and only print the findings",
  "remote pr 42 --request-changes-on high": "Post the review, and request changes for a high or critical finding",
};
const MR_EXAMPLES = {
  "remote mr 42 --fail-on high": "Post the review of a merge request, and exit 1 for a high or critical finding",
  "remote mr 42 --codequality -o gl-code-quality.json": "Post it, and write GitLab's Code Quality report",
};

export const define: DefineCommand = (invocation) => {
  const subcommand = (name: string, connect: Connect, own: Option[]): Command =>
    withOptions(
      new Command(name),
      [...own, ...postingOptions()],
      pathOptions(),
      modelOptions("--no-baseline", "--update-baseline"),
      outputOptions(),
    ).action(invocation.action((id: string, flags: Flags) => run(invocation, connect, id, flags)));

  const pr = subcommand("pr", connectGitHub, [
    new Option("-R, --repo <[host/]owner/name>", "the repository (default: that of this clone)"),
    new Option("--policy", "exit 1 when the findings breach the base branch's policy"),
  ])
    .description("review a GitHub pull request through gh, and post the findings")
    .argument("<id>", "its number, its URL or OWNER/NAME#NUMBER")
    .addHelpText("after", examples(PR_EXAMPLES));
  const mr = subcommand("mr", connectGitLab, [
    new Option("-R, --repo <group/project>", "the project (default: that of the pipeline, or of this clone)"),
    new Option("--no-policy", "do not hold the findings to the target branch's policy"),
  ])
    .description("review a GitLab merge request, and post the findings with GITLAB_TOKEN")
    .argument("<iid>", "its number, its URL or GROUP/PROJECT!NUMBER")
    .addHelpText("after", examples(MR_EXAMPLES));
  return new Command("remote")
    .description("review a GitHub pull request or a GitLab merge request")
    .addCommand(pr)
    .addCommand(mr)
    .addHelpText("after", examples({ ...PR_EXAMPLES, ...MR_EXAMPLES }));
};

function postingOptions(): Option[] {
  const severities = [...SEVERITIES, "any", "none"];
  return [
    new Option("--no-post", "print the review, and post nothing").conflicts(["requestChangesOn", "approve"]),
    new Option("--no-approve", "do not approve, even when nothing is found"),
    choiceOption("--request-changes-on <severity>", "request changes on a finding this grave", severities),
  ];
}

const connectGitHub: Connect = async (context, id, { repo }, waiting) =>
  new GitHub(context, await locatePull(context, id, repo), waiting);

const connectGitLab: Connect = async (context, id, { repo, post }, waiting) => {
  const address = await locateMergeRequest(context, id, repo);
  const token = tokenFor(address.api, context.env);
  if (token || !post) return new GitLab(context, address, token, waiting);
  throw new UserError("GITLAB_TOKEN is not set.", { hint: `${NEEDS_TOKEN} --no-post reads a public project without.` });
};

async function run(invocation: Invocation, connect: Connect, id: string, flags: Flags): Promise<ExitCode> {
  const tell = (...lines: readonly string[]): void => {
    if (!flags.quiet) lines.forEach(notice);
  };
  const context = withTimeLimit(invocation, flags.timeout);
  const forge = await connect(context, id, flags, { signal: context.signal, onNotice: tell });
  const reviewed = await withProgress(flags, (progress) =>
    reviewPull(context, forge, {
      policy: flags.policy,
      failOn: flags.failOn,
      replays: flags.post && flags.cache !== false,
      request: (repository, settings) => reviewRequest({ repository, settings }, [], flags, progress),
      onProgress: progress.update,
    }),
  );
  // Printed first, so that a failure to post does not lose it.
  await emitOutcome(forPrinting(reviewed), { invocation, flags, config: reviewed.config });
  tell(...scopeNotes(reviewed));
  // For the log alone, since it may name a folder or a remote of this machine.
  if (reviewed.fetchFailure) tell(`The fetch failed: ${reviewed.fetchFailure}.`);
  for (const breach of reviewed.breaches ?? []) notice(`Blocked by ${breach}`);
  try {
    if (flags.post) tell(...(await postReview(forge, reviewed, flags)));
  } catch (error) {
    if (!(error instanceof ReadOnlyToken)) throw error;
    notice(`${error.message}\n${error.hint}`);
  }
  return exitCode(reviewed, flags);
}

/** The review's own hint names `commitbrief review`, which would review something else. */
function forPrinting({ outcome }: PullReview): PullReview["outcome"] {
  const words = { cause: "The change adds a secret, so no model saw it.", hint: "--allow-secrets reviews it masked." };
  return outcome.kind === "stopped" ? { ...outcome, ...words } : outcome;
}

/** A file that could not be reviewed fails the run only when a verdict was asked for. */
function exitCode({ verdict, outcome, breaches }: PullReview, { failOn = "none" }: Flags): ExitCode {
  const { meta } = outcome.report;
  const hasBar = failOn !== "none" || breaches !== undefined;
  return verdict === "incomplete" && !hasBar && !meta.degrade_reason ? Exit.pass : EXIT_BY_VERDICT[verdict];
}

/** The review keeps a limit of its own, which does not count the time spent on the forge. */
function withTimeLimit({ cwd, env, signal }: Invocation, limit: number | undefined): GitContext {
  if (limit === undefined) return { cwd, env, signal };
  const deadline = new AbortController();
  const timedOut = new UserError(`The run timed out after ${limit / 1000} s.`, { hint: "Allow more with --timeout." });
  setTimeout(() => deadline.abort(timedOut), limit).unref();
  return { cwd, env, signal: AbortSignal.any([signal, deadline.signal]) };
}
