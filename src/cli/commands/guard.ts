import { Command, Option } from "commander";
import { defaultConfig } from "../../config/config.ts";
import { BASELINE } from "../../config/locations.ts";
import { loadSettings, type Settings } from "../../config/resolve.ts";
import { outcomeOf } from "../../findings/outcome.ts";
import type { Report } from "../../findings/report.ts";
import { findRepository, openRepository, type Repository } from "../../git/repository.ts";
import { type Guarded, guardOutcome, guardStored, resultWithFindings } from "../../guard/guard.ts";
import { updateBaseline } from "../../policy/baseline.ts";
import { rememberBlock } from "../../policy/last-block.ts";
import { loadPolicy, NO_POLICY_FILE, type PolicyInForce, readPolicyFile } from "../../policy/load.ts";
import { EXIT_BY_VERDICT } from "../../policy/verdict.ts";
import { exceptionSections, excusedInJson } from "../../report/exceptions.ts";
import { renderJson } from "../../report/json.ts";
import { viewOfJudgement } from "../../report/judgement.ts";
import { review } from "../../review/review.ts";
import { UserError } from "../../support/errors.ts";
import type { ExitCode } from "../../support/exit.ts";
import { plural } from "../../support/text.ts";
import { emit, type Output, renderForForge, renderView } from "../emit.ts";
import {
  commitOptions,
  type OutputFlags,
  outputOptions,
  pathOptions,
  showExcusedOption,
  withOptions,
} from "../flags.ts";
import { type DefineCommand, examples, type Invocation, notice } from "../invocation.ts";
import { withProgress } from "../progress.ts";
import { readInput } from "../read-input.ts";
import { modelOptions, type ReviewFlags, reviewRequest, scopeOptions } from "../review-flags.ts";

type Flags = ReviewFlags & OutputFlags & { diff?: string; fromJson?: string; cached?: boolean; policy?: string };

const REPORT_LIMIT_MIB = 256;

export const define: DefineCommand = (invocation) => {
  const diff = new Option("--diff <range>", "review this range, such as main...HEAD").conflicts(["staged", "unstaged"]);
  const forReview = [
    ...scopeOptions(),
    diff.helpGroup("Scope:"),
    ...pathOptions(),
    ...commitOptions(),
    ...modelOptions(),
  ];
  const reviewFlags = forReview.map((option) => option.attributeName());
  const sources = [
    new Option("--from-json <file>", "judge a saved report; - reads stdin").conflicts([...reviewFlags, "cached"]),
    new Option("--cached", "judge the stored findings for what is staged, as the hook does").conflicts(
      reviewFlags.filter((name) => !["staged", "baseline", "updateBaseline"].includes(name)),
    ),
    new Option("--policy <file>", "the policy to use (default: .commitbrief/policy.yml)"),
  ];
  return withOptions(new Command("guard"), sources, forReview, outputOptions("--fail-on", "--min-severity"), [
    showExcusedOption(),
  ])
    .description("hold findings to the repository's policy")
    .addHelpText(
      "after",
      examples({
        "guard --diff main...HEAD": "Review a branch, and exit 1 if it breaches the policy",
        "guard --cached": "Judge the stored findings for what is staged, with no call",
        "guard --from-json review.json": "Judge a report that was saved earlier",
      }),
    )
    .action(invocation.action((flags: Flags) => run(invocation, flags)));
};

async function run(invocation: Invocation, flags: Flags): Promise<ExitCode> {
  // A saved report can be judged anywhere, such as in a CI job with no checkout.
  const repository = await (flags.fromJson === undefined ? openRepository : findRepository)(invocation);
  const settings = repository && (await loadSettings(repository));
  const policy = await policyFor(flags, invocation, repository);
  const guarded =
    flags.fromJson === undefined && repository && settings
      ? await guardRepository(repository, settings, policy, flags)
      : guardOutcome(outcomeOf(await readReport(flags.fromJson ?? "-", invocation)), policy, flags.verbose);
  const { verdict, outcome } = guarded;
  if (verdict === "incomplete" && outcome.kind === "partial") {
    throw new UserError(`There is no verdict, since ${outcome.cause}.`, { hint: outcome.hint });
  }

  if (repository) rememberBlock(repository, outcome.report.findings);
  const output: Output = { invocation, flags, config: settings?.config ?? defaultConfig(), root: repository?.root };
  emit(await render(guarded, output), output);
  return EXIT_BY_VERDICT[verdict];
}

async function policyFor(
  flags: Flags,
  { cwd }: Invocation,
  repository: Repository | undefined,
): Promise<PolicyInForce> {
  if (flags.policy !== undefined) return readPolicyFile(flags.policy, cwd);
  return repository ? loadPolicy(repository) : NO_POLICY_FILE;
}

async function guardRepository(
  repository: Repository,
  settings: Settings,
  policy: PolicyInForce,
  flags: Flags,
): Promise<Guarded> {
  if (!flags.cached) {
    const diffArgs = flags.diff?.trim().split(/\s+/) ?? [];
    const outcome = await withProgress(flags, (progress) =>
      review(reviewRequest({ repository, settings }, diffArgs, flags, progress)),
    );
    return guardOutcome(outcome, policy, flags.verbose);
  }
  const { config } = settings;
  if (flags.updateBaseline) {
    const { report } = (await guardStored(repository, config, policy)).outcome;
    const added = updateBaseline(repository.root, report.findings);
    if (!flags.quiet) notice(`Accepted ${plural(added, "more finding")} in ${BASELINE}.`);
  }
  const baseline = config.review.baseline && flags.baseline !== false;
  return guardStored(repository, { ...config, review: { ...config.review, baseline } }, policy);
}

async function readReport(file: string, { cwd }: Invocation): Promise<Report> {
  const hint = "Narrow the command that wrote it with a range or path filters.";
  const { bytes, source } = await readInput(file, cwd, REPORT_LIMIT_MIB, hint);
  const { parseSavedReport } = await import("../../report/saved-report.ts");
  return parseSavedReport(bytes, source);
}

async function render(guarded: Guarded, output: Output): Promise<string> {
  const { report } = guarded.outcome;
  const { json, showExcused } = output.flags;
  const { added_exceptions } = report;
  if (json)
    return renderJson({ ...resultWithFindings(guarded), ...excusedInJson(report, showExcused), added_exceptions });
  const view = {
    ...viewOfJudgement(guarded.judgement, guarded.notes),
    sections: exceptionSections(report, showExcused),
  };
  return renderForForge(report, output) ?? renderView(view, output);
}
