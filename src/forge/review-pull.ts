// Reviews a pull request under the settings of its base. Nothing is posted here, and none of its code is run.
import type { Config } from "../config/config.ts";
import { loadIgnoreRules } from "../config/ignore-file.ts";
import { loadSettings, type Settings } from "../config/resolve.ts";
import type { Finding } from "../findings/finding.ts";
import { type Outcome, outcomeOf } from "../findings/outcome.ts";
import { buildReport } from "../findings/report.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import { type FailOn, failsOn } from "../findings/severity.ts";
import { pathMatcher } from "../git/path-filter.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { judge } from "../policy/judgement.ts";
import { loadPolicy, NO_POLICY_FILE, type PolicyInForce } from "../policy/load.ts";
import { type Verdict, verdictOf } from "../policy/verdict.ts";
import type { ReviewRequest, SuppliedPatch } from "../review/request.ts";
import { review } from "../review/review.ts";
import { isUserError, UserError } from "../support/errors.ts";
import { isRefusal, type Refusal } from "./api.ts";
import { type BaseFiles, readBaseFiles } from "./base-files.ts";
import { withCommits } from "./commits.ts";
import type { Forge, Pull } from "./forge.ts";
import type { StoredReview } from "./markers.ts";
import { inputsOf, replay, toStored } from "./replay.ts";
import { fromCommits, fromPatches, type Scanned, type Source } from "./sources.ts";

const ATTEMPTS = 3;

export interface PullOptions {
  /** The model, the path filters and the caller's callbacks. The scope, the intent and the baseline are set here. */
  readonly request: (repository: Repository, settings: Settings) => ReviewRequest;
  /** Whether the review that an earlier run posted may stand in for a new one. */
  readonly replays: boolean;
  /** Whether the base's policy file, if it has one, counts for the verdict. */
  readonly policy?: boolean;
  readonly failOn?: FailOn;
  readonly onProgress: (activity: string) => void;
}

export interface PullReview {
  readonly pull: Pull;
  /** The forge's own diff, which says where a comment can stand. */
  readonly patches: readonly SuppliedPatch[];
  readonly config: Config;
  readonly outcome: Outcome;
  /** What a later run can replay. */
  readonly stored?: StoredReview;
  readonly verdict: Verdict;
  /** Undefined when no policy counts. Otherwise how the findings breach it, a sentence each. */
  readonly breaches?: readonly string[];
  /** Those of the report's findings that are secrets. */
  readonly secrets: readonly Finding[];
  readonly commitsScanned?: number;
  /** Why the review had only the API's patches to go by. */
  readonly fetchFailure?: string;
  /** How many files the path filters left out. */
  readonly filtered: number;
  /** How many files the API would not name, where its list was all that there was. */
  readonly unlisted: number;
  /** How many files went unread as binary, although nothing in their names says that they are. */
  readonly opaque: number;
}

export async function reviewPull(context: GitContext, forge: Forge, options: PullOptions): Promise<PullReview> {
  const { onProgress } = options;
  onProgress(`Reading ${forge.label}`);
  const clone = await findRepository(context);
  const { pull, patches, refusal } = await readAtOneCommit(forge);

  return withCommits({ context, clone, forge, pull, onProgress }, async ({ repository, mergeBase, failure }) => {
    if (!mergeBase && refusal) throw refusal;
    const source = mergeBase ? await fromCommits(repository, pull, mergeBase) : fromPatches(forge, pull, patches);
    const files = await readBaseFiles(source.trees, pull.base, clone);
    const { settings, policy } = await loadBase(clone ?? { ...repository, cwd: context.cwd }, files, pull);
    const request: ReviewRequest = {
      ...options.request(repository, settings),
      scope: source.scope,
      description: `${pull.title}\n\n${pull.description}`.trim(),
      // A baseline is personal, and others read this review.
      baseline: "ignore",
    };

    const scanned = await source.scan(request);
    const inputs = inputsOf(request, files.digest);
    const ofChange = (options.replays && (await replay(forge, inputs))) || (await review(request));
    const { outcome, secrets } = withSecrets(ofChange, scanned, source.unlisted > 0);
    const blockingSecrets = request.allowSecrets ? [] : secrets;
    return {
      pull,
      patches,
      outcome,
      secrets,
      config: settings.config,
      stored: toStored(ofChange, inputs),
      ...judgePull(outcome, blockingSecrets, options.policy ? policy : NO_POLICY_FILE, options.failOn),
      ...countUnread(request, source, outcome),
      commitsScanned: scanned.meta.coverage?.commits,
      fetchFailure: failure,
    };
  });
}

/** The list of files cannot be asked for by commit, so it counts only if the branches stood still around it. */
async function readAtOneCommit(forge: Forge): Promise<{ pull: Pull; patches: SuppliedPatch[]; refusal?: Refusal }> {
  let before = await forge.readPull();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const patches = await forge.listPatches().catch((error) => {
      // A CI job's token may not read it, and needs it only if the commits cannot be had either.
      if (isRefusal(error, 401, 403, 404)) return error;
      throw error;
    });
    if (isRefusal(patches)) return { pull: before, patches: [], refusal: patches };
    const pull = await forge.readPull();
    if (pull.head === before.head && pull.base === before.base) return { pull, patches };
    before = pull;
  }
  throw new UserError(`${forge.label} kept changing while it was read.`, { hint: "Run it again when the pushes end." });
}

/** A fault names a file that may look fine in the user's checkout. */
async function loadBase(
  repository: Repository,
  files: BaseFiles,
  { base }: Pull,
): Promise<{ settings: Settings; policy: PolicyInForce }> {
  try {
    return { settings: await loadSettings(repository, files), policy: await loadPolicy(repository, files) };
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    const origin = `The project's settings are read from the pull request's base, commit ${base.slice(0, 10)}.`;
    throw new UserError(cause.message, { hint: [cause.hint, origin].filter(Boolean).join("\n"), cause });
  }
}

/** Where both found a secret, the review's finding is kept, since it has the line in the head commit. */
function withSecrets(ofChange: Outcome, scanned: Scanned, isCut: boolean): Pick<PullReview, "outcome" | "secrets"> {
  const { findings, excused = [], meta, content } = ofChange.report;
  const stoppedAt = ofChange.kind === "stopped" ? findings.filter(({ rule_id }) => rule_id === SECRET_RULE) : [];
  const more = beyond(stoppedAt, scanned.secrets);
  const allExcused = [...excused, ...beyond(excused, scanned.excused)];
  const counts = {
    suppressed: Math.max(allExcused.length, meta.suppressed ?? 0, scanned.meta.suppressed ?? 0),
    unreadable: scanned.meta.unreadable,
    truncated: meta.truncated || isCut,
  };
  const report = {
    ...ofChange.report,
    ...buildReport([...findings, ...more], { ...meta, ...counts }, content),
    excused: allExcused,
  };
  const outcome = ofChange.kind === "stopped" ? { ...ofChange, report } : outcomeOf(report);
  return { outcome, secrets: [...stoppedAt, ...more] };
}

function beyond<Item extends Finding>(known: readonly Item[], items: readonly Item[]): Item[] {
  const fingerprints = new Set(known.map(({ fingerprint }) => fingerprint));
  return items.filter(({ fingerprint }) => !fingerprints.has(fingerprint));
}

function judgePull(
  outcome: Outcome,
  secrets: readonly Finding[],
  policy: PolicyInForce,
  failOn: FailOn = "none",
): Pick<PullReview, "verdict" | "breaches"> {
  const { findings } = outcome.report;
  const judgement = policy.name === NO_POLICY_FILE.name ? undefined : judge(findings, policy);
  const breaches = judgement?.breaches.map(({ summary }) => `${policy.name}: ${summary}.`);
  const isBreach = secrets.length > 0 || Boolean(breaches?.length) || failsOn(findings, failOn);
  return { breaches, verdict: verdictOf(outcome, isBreach) };
}

function countUnread(
  { repository, settings, paths = {} }: ReviewRequest,
  { changedPaths, unlisted }: Source,
  { report }: Outcome,
): Pick<PullReview, "filtered" | "unlisted" | "opaque"> {
  const isWanted = pathMatcher(paths, repository);
  const whyIgnored = loadIgnoreRules(settings.project);
  const { skipped = [] } = report.meta.coverage ?? {};
  return {
    unlisted,
    filtered: changedPaths.filter((path) => !isWanted(path)).length,
    opaque: skipped.filter(({ file, reason }) => reason === "binary" && !whyIgnored(file)).length,
  };
}
