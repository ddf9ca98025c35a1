// Writes a result in the format, and to the place, that the output flags ask for.

import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Config } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import type { Outcome } from "../findings/outcome.ts";
import { type Report, whyIncomplete } from "../findings/report.ts";
import { type FailOn, failsOn, isAtLeast } from "../findings/severity.ts";
import { EXIT_BY_VERDICT, verdictOf } from "../policy/verdict.ts";
import { styleFor, usesColor } from "../report/choose-style.ts";
import { renderCodeQuality } from "../report/code-quality.ts";
import { exceptionSections, excusedInJson } from "../report/exceptions.ts";
import { renderJson } from "../report/json.ts";
import { renderMarkdown } from "../report/markdown.ts";
import { renderSarif } from "../report/sarif.ts";
import type { Style } from "../report/style.ts";
import { renderTerminal } from "../report/terminal.ts";
import { type View, viewOf } from "../report/view.ts";
import { errorMessage, UserError } from "../support/errors.ts";
import { Exit, type ExitCode } from "../support/exit.ts";
import type { OutputFlags } from "./flags.ts";
import { type Invocation, notice, print } from "./invocation.ts";

export interface Output {
  readonly invocation: Invocation;
  readonly flags: OutputFlags;
  readonly config: Pick<Config, "output">;
  /** Where the findings' paths start. */
  readonly root?: string;
}

/** Returns the exit code that `--fail-on` gives, or `failOn` where the user named none. */
export async function emitOutcome(outcome: Outcome, output: Output, failOn: FailOn = "none"): Promise<ExitCode> {
  emit(await render(outcome.report, output), output);
  const bar = output.flags.failOn ?? failOn;
  const verdict = verdictOf(outcome, failsOn(outcome.report.findings, bar));
  if (outcome.kind === "stopped") notice(`${outcome.cause}\n${outcome.hint}`);
  if (outcome.kind === "partial" && verdict === "incomplete") {
    // With no bar, no verdict was asked for. The report itself says what it lacks.
    if (bar === "none") return Exit.pass;
    notice(`--fail-on has no verdict, since ${outcome.cause}.\n${outcome.hint}`);
  }
  return EXIT_BY_VERDICT[verdict];
}

async function render(report: Report, output: Output): Promise<string> {
  const { flags } = output;
  // JSON stays whole under --min-severity, since a policy may be judged on it.
  if (flags.json) return renderJson({ ...report, ...excusedInJson(report, flags.showExcused) });
  const sections = exceptionSections(report, flags.showExcused);
  return renderForForge(report, output) ?? renderView({ ...viewOf(report, flags), sections }, output);
}

/** The report as SARIF or Code Quality, if one of them was asked for. */
export function renderForForge(report: Report, { flags, invocation }: Output): string | undefined {
  const isShown = ({ severity }: Finding): boolean => isAtLeast(severity, flags.minSeverity ?? "info");
  const findings = report.findings.filter(isShown);
  // GitHub's code scanning does not read suppressions, and would open an alert for each excused finding.
  const excused = invocation.env.GITHUB_ACTIONS && !flags.showExcused ? [] : report.excused?.filter(isShown);
  if (flags.sarif) return renderSarif({ ...report, findings, excused }, invocation.env);
  if (!flags.codequality) return undefined;
  // The format is a bare list, in which an incomplete review looks like a clean one.
  const gap = whyIncomplete(report);
  if (gap) notice(`The Code Quality report may lack findings, since ${gap.cause}.`);
  return renderCodeQuality({ ...report, findings });
}

export async function renderView(view: View, output: Output): Promise<string> {
  const { flags } = output;
  return flags.markdown ? renderMarkdown(view) : renderTerminal(view, await outputStyle(output), flags.compact);
}

export function outputStyle({ invocation, flags, config, root }: Output): Promise<Style> {
  const screen = flags.output ? {} : process.stdout;
  const configured = invocation.env.NO_COLOR || flags.output ? "auto" : config.output.color;
  return styleFor(screen, usesColor(flags.color ?? configured, screen, invocation.env), root);
}

export function emit(text: string, { invocation, flags }: Pick<Output, "invocation" | "flags">): void {
  if (flags.output === undefined || flags.output === "-") {
    print(text);
    return;
  }
  try {
    writeFileSync(path.resolve(invocation.cwd, flags.output), `${text}\n`);
  } catch (cause) {
    // The result may have cost money.
    print(text);
    throw new UserError(`Cannot write ${flags.output} (${errorMessage(cause)}), so the result went to stdout.`, {
      hint: "Give -o a file in a directory that exists and is writable.",
      cause,
    });
  }
  if (!flags.quiet) notice(`Wrote ${flags.output}`);
}
