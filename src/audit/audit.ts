// The offline audit behind `commitbrief leaks`.
import type { Config } from "../config/config.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import { countExcused } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import { buildReport, type Report, type SkippedFile } from "../findings/report.ts";
import { missingObject } from "../git/blobs.ts";
import type { Commit } from "../git/commits.ts";
import type { CommitFilter } from "../git/filters.ts";
import type { Repository } from "../git/repository.ts";
import { offline } from "../git/run.ts";
import { shallowCommits } from "../git/shallow.ts";
import { createScanner, type Scanner } from "../leaks/scanner.ts";
import { updateBaseline } from "../policy/baseline.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import { plural } from "../support/text.ts";
import { excuseOccurrences, toFinding } from "./excuses.ts";
import { explainFailure } from "./explain-failure.ts";
import { type AuditScope, type Gathered, gather } from "./gather.ts";
import { MISSING, type Skip, SUBMODULE } from "./scan.ts";
import { secretFinding } from "./secret-finding.ts";
import { findTrails, foldTrails } from "./trails.ts";

export interface AuditRequest extends AuditScope {
  /** `update` first accepts all that is found. */
  readonly baseline?: "use" | "skip" | "update";
  /** Where the team's exceptions are read, in place of the work tree. */
  readonly project?: ProjectFiles;
}

export interface Audit {
  readonly report: Report;
  readonly notices: string[];
}

export async function audit(repository: Repository, config: Config, request: AuditRequest): Promise<Audit> {
  const patterns = config.guard.secret_patterns;
  try {
    const started = Date.now();
    const gathered = await gather(offline(repository), patterns, request);
    return await conclude(repository, config, request, gathered, Date.now() - started);
  } catch (error) {
    throw await explainFailure(repository, createScanner({ patterns }), error);
  }
}

async function conclude(
  repository: Repository,
  config: Config,
  request: AuditRequest,
  { history, tree, ignored, selection, nameNow }: Gathered,
  latency: number,
): Promise<Audit> {
  const { scanner } = tree;
  const missing = [...history.skipped, ...tree.skipped].find(({ reason }) => reason === MISSING);
  if (missing) throw missingObject(`the content of ${missing.file}`);
  const reportsTree = request.worktree !== false;
  const trails = findTrails(history.occurrences, tree.occurrences, nameNow).filter(
    ({ added }) => reportsTree || added.length > 0,
  );
  const notices: string[] = [];
  const excuse = async (baseline: boolean) =>
    excuseOccurrences(
      await loadExceptions(repository, config, { baseline, project: request.project }),
      trails,
      scanner,
    );
  if (request.baseline === "update") {
    const { standing } = await excuse(false);
    // Under every name that its file has had, since a push of old commits meets those too.
    const occurrences = standing.flatMap((trail) => (trail.leak.severity === "info" ? [] : [trail, ...trail.added]));
    const accepted: Finding[] = occurrences.map((occurrence) => toFinding(occurrence, scanner));
    notices.push(`Added ${plural(updateBaseline(repository.root, accepted), "entry", "entries")} to the baseline.`);
  }
  const useBaseline = request.baseline === "update" || (request.baseline !== "skip" && config.review.baseline);
  const { standing, excused, notices: lapsed } = await excuse(useBaseline);
  notices.push(...lapsed);

  const commits = new Map<string, Commit>(selection?.commits.map((commit) => [commit.id, commit]));
  const findings = foldTrails(standing, reportsTree).map((secret) =>
    secretFinding(secret, { scanner, commits, reportsTree }),
  );
  const isCutByShallowness = shallowCommits(repository).some((id) => commits.has(id));
  if (isCutByShallowness) notices.push("This clone is shallow; `git fetch --unshallow` brings the older commits.");

  const scans = reportsTree ? [history, tree] : [history];
  const skipped = listSkipped([...ignored, ...scans.flatMap((scan) => scan.skipped)], scanner);
  const files = new Set(scans.flatMap((scan) => [...scan.files])).size;
  const namesPaths = Boolean(request.paths?.files?.length || request.paths?.dirs?.length);
  if (namesPaths && files + skipped.length === 0) notices.push("The paths that you named match no file in this scope.");
  const report = buildReport(findings, {
    provider: "builtin",
    model: "secret-scan",
    latency_ms: latency,
    ...countExcused(excused),
    filtered_commits: isFiltered(request.commits) ? commits.size : 0,
    walk_truncated: selection?.truncated || isCutByShallowness,
    truncated: scans.some((scan) => scan.skipped.some(({ reason }) => reason !== SUBMODULE)),
    coverage: {
      files,
      commits: selection && commits.size,
      skipped: skipped.length > 0 ? skipped : undefined,
    },
  });
  return { report, notices };
}

function listSkipped(skips: readonly Skip[], scanner: Scanner): SkippedFile[] {
  const distinct = new Map(skips.map((skip) => [`${skip.reason}\0${skip.file}\0${skip.member}`, skip]));
  return [...distinct.values()].map(({ file, member, reason }) => ({
    file: scanner.mask(file, ""),
    ...(member && { member: scanner.mask(member, "") }),
    reason,
  }));
}

function isFiltered({ maxCommits, merges, ...criteria }: CommitFilter = {}): boolean {
  return Object.values(criteria).some((value) => value !== undefined);
}
