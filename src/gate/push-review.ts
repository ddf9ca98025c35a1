// Review on push: has the model review what no stored review covers, one branch at a time. It never asks a question.
import type { Config } from "../config/config.ts";
import { loadSettings, type Settings } from "../config/resolve.ts";
import type { Finding } from "../findings/finding.ts";
import type { Report, ReportMeta } from "../findings/report.ts";
import type { FileChange } from "../git/changes.ts";
import type { Outgoing } from "../git/outgoing.ts";
import { commitsBehind, type PushedBranch, rangeOf } from "../git/pushed-branches.ts";
import type { Repository } from "../git/repository.ts";
import { distinctChanges, judgeStoredFindings } from "../guard/stored-findings.ts";
import { maskSecrets } from "../leaks/scanner.ts";
import type { PolicyInForce } from "../policy/load.ts";
import { chooseModel } from "../providers/choose.ts";
import { CLIENT_DEFAULT_MODEL } from "../providers/vendors.ts";
import { dollars } from "../report/view.ts";
import type { Scope } from "../review/request.ts";
import { review } from "../review/review.ts";
import { reviewerId } from "../review/storing/store-findings.ts";
import { coversChange, versionAfter } from "../store/file-reviews.ts";
import { withCommandNote } from "../support/command-note.ts";
import { parseDuration } from "../support/duration.ts";
import { errorMessage, isUserError, UserError } from "../support/errors.ts";
import { plural, printable, printableLine } from "../support/text.ts";

const CLEAR_LINE = "\r\x1b[K";

export interface PushReview {
  /** Those that are not excused. */
  readonly findings: readonly Finding[];
  readonly covered: ReadonlySet<FileChange>;
  /** A clause for the hook's summary line. */
  readonly summary?: string;
  /** Set when the review did not finish and `on_error` is `block`. */
  readonly failure?: UserError;
}

export async function reviewPush(
  repository: Repository,
  config: Config,
  policy: PolicyInForce,
  branches: readonly PushedBranch[],
  outgoing: Outgoing,
): Promise<PushReview> {
  const { origins } = await judgeStoredFindings(repository, config, policy, branches);
  const stale = new Set(origins.filter(({ isStale }) => isStale).map(({ change }) => change));
  const endsAt = Date.now() + (parseDuration(config.hooks.pre_push.timeout) ?? 0);
  const reports: Report[] = [];
  const covered = new Set<FileChange>();
  let gap: unknown;
  try {
    const settings = await loadSettings(repository);
    const pending = pendingChanges(repository, settings, branches, stale);
    for (const branch of branches) {
      const changes = branch.changes.filter((change) => pending.has(change));
      if (changes.length === 0) continue;
      const alsoChanged = branch.changes.filter((change) => !pending.delete(change));
      const scope = { kind: "changes", changes, alsoChanged, tip: branch.tip } as const;
      const commits = commitsBehind(outgoing, branch.tip);
      const report = await askModel(repository, afterSpending(settings, reports), { ...scope, commits }, endsAt);
      reports.push(report);
      const missing = whatIsMissing(report.meta, branch);
      gap ??= missing;
      if (!missing) for (const change of changes) covered.add(change);
    }
  } catch (error) {
    repository.signal?.throwIfAborted();
    gap = error;
  }
  const findings = reports.flatMap((report) => report.findings);
  const answered = reports.map(({ meta }) => meta).filter((meta) => meta.provider !== "none" && meta.coverage?.files);
  if (!gap) return { findings, covered, summary: summarise(answered) };
  return { findings, covered, ...onError(repository, config, answered.length > 0, gap) };
}

/** The changes that this model has not reviewed under these rules, and those with a stale finding. */
function pendingChanges(
  repository: Repository,
  settings: Settings,
  branches: readonly PushedBranch[],
  stale: ReadonlySet<FileChange>,
): Set<FileChange> {
  const reviewer = currentReviewer(repository, settings);
  const isCovered = (change: FileChange): boolean =>
    settings.config.cache.enabled && !stale.has(change) && coversChange(repository, change, reviewer);
  return new Set(distinctChanges(branches).filter((change) => versionAfter(change) && !isCovered(change)));
}

/** Undefined when no model is set up, as in a desktop client that lacks the shell's key. Any stored review then counts. */
function currentReviewer({ env }: Repository, { config, project }: Settings): string | undefined {
  try {
    return reviewerId(chooseModel(config, env), config, project);
  } catch (error) {
    if (isUserError(error)) return undefined;
    throw error;
  }
}

/** The cost threshold is for the whole push, not for each branch. A threshold of 0 is none. */
function afterSpending(settings: Settings, reports: readonly Report[]): Settings {
  const { config } = settings;
  const threshold = config.cost.warn_threshold_usd;
  const spent = reports.reduce((sum, { meta }) => sum + meta.cost_usd, 0);
  if (reports.length === 0) return settings;
  const left = threshold && Math.max(Number.MIN_VALUE, threshold - spent);
  return { ...settings, notices: [], config: { ...config, cost: { ...config.cost, warn_threshold_usd: left } } };
}

async function askModel(repository: Repository, settings: Settings, scope: Scope, endsAt: number): Promise<Report> {
  try {
    const { report } = await review({
      repository,
      settings,
      scope,
      // In tenths of a second, since the message of a timeout repeats it.
      timeoutMs: Math.max(1, Math.ceil((endsAt - Date.now()) / 100)) * 100,
      // The secret gate has passed these commits. What it let through is masked.
      allowSecrets: true,
      onProgress: (activity) => showProgress(`commitbrief: ${printableLine(activity)}...`),
      onNotice: say,
    });
    return report;
  } finally {
    showProgress("");
  }
}

function whatIsMissing(meta: ReportMeta, branch: PushedBranch): UserError | undefined {
  if (meta.provider === "none" && meta.coverage?.files) {
    return new UserError("The provider is none.", { hint: "Choose one with `commitbrief setup`." });
  }
  if (meta.degrade_reason) {
    const hint = "Try again, or try another model.";
    return new UserError(`The model gave no usable reply (${meta.degrade_reason}).`, { hint });
  }
  const hint = `This names them: commitbrief dry-run ${rangeOf(branch)}`;
  return meta.truncated ? new UserError("Some files could not be reviewed.", { hint }) : undefined;
}

function summarise(answered: readonly ReportMeta[]): string | undefined {
  const [first] = answered;
  if (!first) return undefined;
  const files = answered.reduce((sum, { coverage }) => sum + (coverage?.files ?? 0), 0);
  const usd = answered.reduce((sum, { cost_usd }) => sum + cost_usd, 0);
  const paid = answered.some(({ cost_unknown }) => cost_unknown) ? "cost unknown" : dollars(usd);
  const cost = answered.every(({ cached }) => cached) ? "cached" : paid;
  const reviewer = first.model === CLIENT_DEFAULT_MODEL ? first.provider : first.model;
  return `reviewed ${plural(files, "file")} with ${printableLine(reviewer)} (${cost})`;
}

function onError({ env }: Repository, config: Config, isPartial: boolean, error: unknown): Partial<PushReview> {
  const state = isPartial ? "not reviewed in full" : "not reviewed";
  const message = `This push was ${state}. ${errorMessage(error)}`;
  const hint = (isUserError(error) && error.hint) || "";
  if (config.hooks.pre_push.on_error === "block") {
    const wayOn = "hooks.pre_push.on_error is block. To push without a review: COMMITBRIEF_SKIP=review git push";
    return { failure: new UserError(message, { hint: `${hint}\n${wayOn}`.trim() }) };
  }
  say(withCommandNote(`${message}\n${hint}`.trim(), env));
  return { summary: state };
}

function say(message: string): void {
  showProgress("");
  process.stderr.write(`commitbrief: ${printable(maskSecrets(message))}\n`);
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
}
