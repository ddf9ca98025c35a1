// The offline audit behind `commitbrief leaks`.
import type { Config } from "../config/config.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import { countExcused } from "../findings/excused.ts";
import { buildReport, type Report } from "../findings/report.ts";
import type { Commit } from "../git/commits.ts";
import { headCommit } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { type GitContext, offline } from "../git/run.ts";
import { createScanner, type Scanner } from "../leaks/scanner.ts";
import { updateBaseline } from "../policy/baseline.ts";
import { loadExceptions, type Sorted } from "../policy/exceptions.ts";
import { UserError } from "../support/errors.ts";
import { plural } from "../support/text.ts";
import { describeCoverage } from "./coverage.ts";
import { excusePlaces, toFinding } from "./excuses.ts";
import { type AuditScope, type FilesScope, type Gathered, gather, gatherFiles } from "./gather.ts";
import { explainFailure } from "./scan.ts";
import { secretFindings } from "./secret-findings.ts";
import { type SecretPlace, secretPlaces } from "./secret-places.ts";
import { findSpread } from "./spread.ts";

export interface ExcuseOptions {
  /** `update` first accepts all that is found. */
  readonly baseline?: "use" | "skip" | "update";
  /** Where the team's exceptions are read, in place of the work tree. */
  readonly project?: ProjectFiles;
}

export interface AuditRequest extends AuditScope, ExcuseOptions {}

export interface Audit {
  readonly report: Report;
  readonly notices: string[];
}

export async function audit(repository: Repository, config: Config, request: AuditRequest): Promise<Audit> {
  const patterns = config.guard.secret_patterns;
  try {
    const started = Date.now();
    const gathered = await gather(offline(repository), patterns, request);
    return await conclude(offline(repository), config, request, gathered, started);
  } catch (error) {
    throw await explainFailure(repository, createScanner({ patterns }), error);
  }
}

/** Audits files, folders or piped text as they are, with or without a repository. */
export async function auditFiles(
  context: GitContext,
  repository: Repository | undefined,
  config: Config,
  request: FilesScope & ExcuseOptions,
): Promise<Audit> {
  const started = Date.now();
  const gathered = await gatherFiles(context, repository, config.guard.secret_patterns, request);
  return conclude(repository, config, request, gathered, started);
}

async function conclude(
  repository: Repository | undefined,
  config: Config,
  request: AuditRequest,
  gathered: Gathered,
  started: number,
): Promise<Audit> {
  const { history, tree, selection } = gathered;
  const { scanner } = tree;
  const reportsTree = request.worktree !== false;
  const places = secretPlaces(history.occurrences, tree.occurrences, history.laterPaths).filter(
    ({ added }) => reportsTree || added.length > 0,
  );
  const { standing, excused, notices } = await excuse(repository, config, request, places, scanner);

  const commits = new Map<string, Commit>(selection?.commits.map((commit) => [commit.id, commit]));
  const committed = standing.filter(({ added }) => added.length > 0);
  const inHistory = repository !== undefined && committed.length > 0;
  const spread = inHistory ? await findSpread(repository, scanner, committed) : new Map();
  const head = inHistory ? await headCommit(repository) : undefined;
  const findings = secretFindings(standing, { scanner, commits, head, spread, reportsTree });

  const coverage = describeCoverage(repository, request, gathered);
  const report = buildReport(findings, {
    provider: "builtin",
    model: "secret-scan",
    latency_ms: Date.now() - started,
    ...countExcused(excused),
    ...coverage.meta,
  });
  return { report: { ...report, excused }, notices: [...notices, ...coverage.notices] };
}

async function excuse(
  repository: Repository | undefined,
  config: Config,
  { baseline, project }: ExcuseOptions,
  places: readonly SecretPlace[],
  scanner: Scanner,
): Promise<Sorted<SecretPlace>> {
  const sort = async (useBaseline: boolean): Promise<Sorted<SecretPlace>> =>
    excusePlaces(await loadExceptions(repository, config, { baseline: useBaseline, project }), places, scanner);
  if (baseline !== "update") return sort(baseline !== "skip" && config.review.baseline);
  if (repository === undefined) {
    throw new UserError("A baseline belongs to a repository, and this folder is in none.", {
      hint: "Drop --update-baseline.",
    });
  }
  const sure = (await sort(false)).standing.filter(({ leak }) => leak.severity !== "info");
  // Under every name that its file has had, since a push of old commits meets those too.
  const accepted = sure.flatMap((place) => [place, ...place.added]).map((occurrence) => toFinding(occurrence, scanner));
  const added = `Added ${plural(updateBaseline(repository.root, accepted), "entry", "entries")} to the baseline.`;
  const sorted = await sort(true);
  return { ...sorted, notices: [added, ...sorted.notices] };
}
