import { Command, Option } from "commander";
import { listLabels } from "../../git/labels.ts";
import { openRepository } from "../../git/repository.ts";
import { chartCommits } from "../../map/chart.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import {
  type CommitFlags,
  commitFilter,
  commitOptions,
  type OutputFlags,
  outputOptions,
  type PathFlags,
  pathFilter,
  pathOptions,
  withOptions,
} from "../flags.ts";
import { type DefineCommand, examples, type Invocation } from "../invocation.ts";

interface Flags extends PathFlags, CommitFlags, OutputFlags {
  all?: boolean;
  branches?: boolean;
}

const ABOUT_FINDINGS = ["--json", "--sarif", "--codequality", "--markdown", "--compact", "--min-severity", "--fail-on"];

/** Known, so that the refusal can give its reason, but not offered. */
function refusedOptions(): Option[] {
  return ABOUT_FINDINGS.map((flag) =>
    new Option(`${flag} [value]`)
      .hideHelp()
      .preset("")
      .argParser(() => {
        throw new UserError(`map draws commits and has no findings, so it cannot honour ${flag}.`, {
          hint: "Drop it, or give it with the same filters to `commitbrief review` or `commitbrief leaks`.",
        });
      }),
  );
}

export const define: DefineCommand = (invocation) =>
  withOptions(
    new Command("map"),
    commitOptions(),
    pathOptions(),
    outputOptions(...ABOUT_FINDINGS, "--verbose"),
    refusedOptions(),
  )
    .description("draw the commit graph, and mark what a review with the same filters would take")
    .argument("[ranges...]", "the history to draw, as `git log` takes it (default: HEAD)")
    .option("--all", "every branch and tag, not only HEAD")
    .option("--branches", "only the tips of the local branches; with --all, of remote ones too")
    .addHelpText(
      "after",
      examples({
        map: "The last 200 commits",
        "map --author ada --dir src": "What a review with these filters would take",
        "map main..HEAD": "What this branch adds",
        "map --branches": "Which branch contains which",
      }),
    )
    .action(invocation.action((ranges: string[], flags: Flags) => drawMap(invocation, ranges, flags)));

async function drawMap(invocation: Invocation, ranges: string[], flags: Flags): Promise<ExitCode> {
  const repository = await openRepository(invocation);
  const filters = { commits: commitFilter(flags), paths: pathFilter(flags) };
  const labels = listLabels(repository);
  const [chart, { showChart }] = await Promise.all([
    chartCommits(repository, { ranges, all: flags.all, tipsOnly: flags.branches, ...filters }, labels),
    // By then git is sorting the history, and prints nothing for about as long as this takes to load.
    labels.then(() => import("../show-chart.ts")),
  ]);
  await showChart(chart, { invocation, flags, repository, ranges });
  return Exit.pass;
}
