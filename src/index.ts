// The library. What is exported here must keep working, so it is little. See docs/library.md.
import { CONTEXT_MODES } from "./config/config.ts";
import type { Finding } from "./findings/finding.ts";
import type { Report } from "./findings/report.ts";
import type { CommitFilter, PathFilter } from "./git/filters.ts";
import { openRepository } from "./git/repository.ts";
import { scanText as scan } from "./leaks/scanner.ts";
import { UserError } from "./support/errors.ts";

export type { Finding, Rerun } from "./findings/finding.ts";
export type { Coverage, DegradeReason, Report, ReportMeta, SkippedFile, Usage } from "./findings/report.ts";
export type { RuleId } from "./findings/rules.ts";
export type { Severity } from "./findings/severity.ts";
export { evaluatePolicy, type Policy, type PolicyResult as Verdict, type Violation } from "./policy/policy.ts";

/** Whatever is left out comes from the same config files and variables as on the command line. */
export interface ReviewOptions {
  /** A directory in the repository; the current one by default. */
  readonly cwd?: string;
  /** What is staged by default. A list holds arguments of `git diff`. */
  readonly scope?: "staged" | "unstaged" | readonly string[];
  readonly paths?: PathFilter;
  /** Reviews the patches of the matching commits. */
  readonly commits?: CommitFilter;
  readonly provider?: string;
  readonly model?: string;
  readonly lang?: string;
  readonly verify?: boolean;
  /** What the model sees: the diff alone, related code too, or also what it looks up. */
  readonly context?: "diff" | "related" | "explore";
  /** What the change is for, where there is no commit message yet. */
  readonly intent?: string;
  /** False asks the model again, even when a review is stored. */
  readonly cache?: boolean;
  /** Goes on, with them masked, when added lines hold secrets. */
  readonly allowSecrets?: boolean;
  readonly signal?: AbortSignal;
}

/**
 * Has a model review a change, and resolves to what `commitbrief review --json` prints. It never asks a question or
 * runs repository code. When added lines hold a secret, it sends nothing and rejects with an error that has a `report`.
 */
export async function review(options: ReviewOptions = {}): Promise<Report> {
  const {
    cwd = ".",
    scope,
    paths,
    commits,
    provider,
    model,
    lang,
    verify,
    context,
    intent,
    cache,
    allowSecrets,
    signal,
    ...rest
  } = options;
  const [unknown] = Object.keys(rest);
  if (unknown) throw new UserError(`review() has no option "${unknown}".`, { hint: "ReviewOptions lists them." });
  if (typeof scope === "string" && scope !== "staged" && scope !== "unstaged") {
    throw new UserError(`review() has no scope "${scope}".`, { hint: 'Put revisions in a list, such as ["HEAD~1"].' });
  }
  if (context !== undefined && !CONTEXT_MODES.includes(context)) {
    throw new UserError(`review() has no context "${context}".`, { hint: `Choose from ${CONTEXT_MODES.join(", ")}.` });
  }

  const [pipeline, { loadSettings }] = await Promise.all([import("./review/review.ts"), import("./config/resolve.ts")]);
  const repository = await openRepository({ cwd, env: process.env, signal });
  const outcome = await pipeline.review({
    repository,
    settings: await loadSettings(repository),
    scope: typeof scope === "string" ? { kind: scope } : scope && { kind: "diff", args: scope },
    cache: cache === false ? "refresh" : undefined,
    paths,
    commits,
    provider,
    model,
    lang,
    verify,
    context,
    intent,
    allowSecrets,
  });
  if (outcome.kind !== "stopped") return outcome.report;
  throw Object.assign(new UserError(outcome.cause, { hint: outcome.hint }), { report: outcome.report });
}

/** The secrets in `text` that no ignore comment excuses, without their values. `path` tells what kind of file it is. */
export function scanText(text: string, options: { readonly path?: string } = {}): Finding[] {
  return scan(text, options);
}
