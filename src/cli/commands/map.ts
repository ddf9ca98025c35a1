import { Command, Option } from "commander";
import { loadOfflineConfig } from "../../config/settings.ts";
import { openRepository, type Repository } from "../../git/repository.ts";
import { shallowCommits } from "../../git/shallow.ts";
import { createScanner } from "../../leaks/scanner.ts";
import { type Chart, chartCommits } from "../../map/chart.ts";
import { renderChart } from "../../map/render.ts";
import { rangeOf } from "../../review/scope.ts";
import { UserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { emit, outputStyle } from "../emit.ts";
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
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";

interface Flags extends PathFlags, CommitFlags, OutputFlags {
  all?: boolean;
  branches?: boolean;
}

const ABOUT_FINDINGS = ["--json", "--sarif", "--markdown", "--compact", "--min-severity", "--fail-on"];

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
  const request = { ranges, all: flags.all, tipsOnly: flags.branches };
  const [config, chart] = await Promise.all([
    loadOfflineConfig(repository),
    chartCommits(repository, { ...request, commits: commitFilter(flags), paths: pathFilter(flags) }),
  ]);
  const { colors } = await outputStyle({ invocation, flags, config });
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const page = { columns: columnsFor(invocation, flags), colors, now: Date.now() };
  emit(await renderChart(chart, scanner, page), { invocation, flags });

  if (!flags.quiet) caveats(repository, ranges, chart).forEach(notice);
  return Exit.pass;
}

function caveats(repository: Repository, ranges: readonly string[], { entries, isFiltered }: Chart): string[] {
  const [drawn, reviewed] = [ranges.join(" "), rangeOf(ranges).join(" ")];
  const shallow = new Set(shallowCommits(repository));
  return [
    entries.some(({ id }) => shallow.has(id)) &&
      "This clone is shallow; `git fetch --unshallow` brings the older commits.",
    isFiltered &&
      drawn !== reviewed &&
      `A review reads ${drawn} as git diff does. To see what it would take, map ${reviewed}`,
  ].filter((text) => typeof text === "string");
}

/** A terminal's width. For a pipe or a file, COLUMNS if it is exported. */
function columnsFor({ env }: Invocation, { output = "-" }: Flags): number {
  const screen = output === "-" ? process.stdout.columns : undefined;
  return screen || (/^[1-9]\d*$/.test(env.COLUMNS ?? "") ? Number(env.COLUMNS) : Number.POSITIVE_INFINITY);
}
