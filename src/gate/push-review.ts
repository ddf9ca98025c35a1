// Review on push: has the model review the file changes that no stored review covers. It never asks a question.
import type { Config } from "../config/config.ts";
import { loadSettings } from "../config/resolve.ts";
import type { Report } from "../findings/report.ts";
import type { FileChange } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import { type StoredFindings, storedFindings } from "../guard/stored-findings.ts";
import { maskSecrets } from "../leaks/scanner.ts";
import { judge } from "../policy/judgement.ts";
import { loadPolicy } from "../policy/load.ts";
import { dollars } from "../report/view.ts";
import { review } from "../review/review.ts";
import { coversChange } from "../store/file-reviews.ts";
import { storedAs } from "../store/stored-as.ts";
import { withCommandNote } from "../support/command-note.ts";
import { parseDuration } from "../support/duration.ts";
import { errorMessage, isUserError, UserError } from "../support/errors.ts";
import { plural, printable, printableLine } from "../support/text.ts";
import type { CheckResult } from "./checks.ts";
import { explainBlock } from "./policy-block.ts";

const CLEAR_LINE = "\r\x1b[K";

export async function reviewPush(
  repository: Repository,
  config: Config,
  changes: readonly FileChange[],
): Promise<CheckResult> {
  const policy = await loadPolicy(repository);
  const sent = changes.flatMap((change) => {
    const entry = storedAs(change);
    return entry ? [{ change, entry, isCovered: config.cache.enabled && coversChange(repository, entry) }] : [];
  });
  const pending = sent.filter(({ isCovered }) => !isCovered).map(({ change }) => change);
  const covered = sent.filter(({ isCovered }) => isCovered).map(({ entry }) => entry);

  let report: Report | undefined;
  try {
    if (pending.length > 0) report = await askModel(repository, config, pending);
  } catch (error) {
    repository.signal?.throwIfAborted();
    return notReviewed(
      repository,
      config,
      "not reviewed",
      errorMessage(error),
      isUserError(error) ? error.hint : undefined,
    );
  }

  // Judged here, and not left to the stored findings, since the store may be off or unwritable.
  const all = together(report, await storedFindings(repository, config, covered), sent.length);
  const judgement = judge(all.findings, policy);
  if (!judgement.result.passed) {
    return { blocked: true, message: await explainBlock(repository, config, judgement, all, "push") };
  }
  return report ? outcomeOf(repository, report, config) : { blocked: false };
}

async function askModel(repository: Repository, config: Config, changes: readonly FileChange[]): Promise<Report> {
  try {
    const { report } = await review({
      repository,
      settings: await loadSettings(repository),
      scope: { kind: "changes", changes },
      timeoutMs: parseDuration(config.hooks.pre_push.timeout),
      // The secret gate has passed these commits. What it let through is masked.
      allowSecrets: true,
      // The copy of the program that hooks may run from has no parsers.
      flaky: false,
      onProgress: (activity) => showProgress(`commitbrief: ${printableLine(activity)}...`),
      onNotice: say,
    });
    return report;
  } finally {
    showProgress("");
  }
}

function together(report: Report | undefined, stored: StoredFindings | undefined, files: number): StoredFindings {
  const { findings = [], meta } = report ?? {};
  return {
    files,
    reviewed: (stored?.reviewed ?? 0) + (meta?.coverage?.files ?? 0),
    findings: [...(stored?.findings ?? []), ...findings],
    suppressed: (stored?.suppressed ?? 0) + (meta?.suppressed ?? 0),
    baselined: (stored?.baselined ?? 0) + (meta?.baselined ?? 0),
  };
}

function outcomeOf(repository: Repository, { findings, meta }: Report, config: Config): CheckResult {
  const files = meta.coverage?.files ?? 0;
  if (meta.provider === "none" && files > 0) {
    return notReviewed(
      repository,
      config,
      "not reviewed",
      "The provider is none.",
      "Choose one with `commitbrief setup`.",
    );
  }
  if (meta.truncated) {
    const cause = meta.degrade_reason
      ? `The model gave no usable reply (${meta.degrade_reason}).`
      : "Some files are too large.";
    const hint = meta.degrade_reason
      ? "Try again, or try another model."
      : "`commitbrief dry-run BASE..TIP` names them.";
    return notReviewed(repository, config, files > 0 ? "not reviewed in full" : "not reviewed", cause, hint);
  }
  if (files === 0) return { blocked: false };
  for (const { file, line, severity, title } of findings) say(printableLine(`${file}:${line}: ${severity}: ${title}`));
  const cost = meta.cached ? "cached" : meta.cost_unknown ? "cost unknown" : dollars(meta.cost_usd);
  return { blocked: false, message: `reviewed ${plural(files, "file")} with ${printableLine(meta.model)} (${cost})` };
}

function notReviewed({ env }: Repository, config: Config, state: string, cause: string, hint = ""): CheckResult {
  const message = `This push was ${state}. ${cause}`;
  if (config.hooks.pre_push.on_error === "block") {
    const wayOn = "hooks.pre_push.on_error is block. To push without a review: COMMITBRIEF_SKIP=review git push";
    throw new UserError(message, { hint: `${hint}\n${wayOn}`.trim() });
  }
  say(withCommandNote(`${message}\n${hint}`.trim(), env));
  return { blocked: false, message: state };
}

function say(message: string): void {
  showProgress("");
  process.stderr.write(`commitbrief: ${printable(maskSecrets(message))}\n`);
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
}
