// The offline audit behind `commitbrief leaks`.
import type { Config } from "../config/config.ts";
import { loadIgnoreRules } from "../config/ignore-file.ts";
import type { Finding } from "../findings/finding.ts";
import { buildReport, type Report, type SkippedFile } from "../findings/report.ts";
import { type CommitSelection, selectCommits } from "../git/commit-filter.ts";
import type { Commit } from "../git/commits.ts";
import type { CommitFilter, PathFilter } from "../git/filters.ts";
import { pathMatcher } from "../git/path-filter.ts";
import type { Repository } from "../git/repository.ts";
import { offline } from "../git/run.ts";
import { shallowCommits } from "../git/shallow.ts";
import { stagedChanges } from "../git/staged.ts";
import { listTreeFiles } from "../git/tree-files.ts";
import { createScanner, type Scanner } from "../leaks/scanner.ts";
import { updateBaseline } from "../policy/baseline.ts";
import { groupDigits, plural } from "../support/text.ts";
import { applyExcuses, toFinding } from "./excuses.ts";
import { explainFailure } from "./explain-failure.ts";
import { Scan, type Sighting, type Skip, SUBMODULE } from "./scan.ts";
import { scanChanges } from "./scan-changes.ts";
import { scanHistory } from "./scan-history.ts";
import { scanTree } from "./scan-tree.ts";
import { secretFinding } from "./secret-finding.ts";
import { findTrails, foldTrails } from "./trails.ts";

export interface AuditRequest {
  /** The lines that the next commit adds, in place of the tree and history. */
  readonly staged?: boolean;
  /** False leaves out the tracked files. */
  readonly worktree?: boolean;
  /** False leaves out the commits. */
  readonly history?: boolean;
  readonly revisions?: readonly string[];
  readonly commits?: CommitFilter;
  readonly paths?: PathFilter;
  /** False scans what the built-in ignores and .commitbriefignore leave out. */
  readonly ignore?: boolean;
  /** `update` first accepts all that is found. */
  readonly baseline?: "use" | "skip" | "update";
  readonly onProgress?: (text: string) => void;
}

export interface Audit {
  readonly report: Report;
  readonly notices: string[];
}

/** What the sources gave, before any excuse. */
interface Gathered {
  readonly history: Scan;
  readonly tree: Scan;
  readonly ignored: readonly Skip[];
  readonly selection?: CommitSelection;
  readonly nameNow: (sighting: Sighting) => string;
}

export async function audit(repository: Repository, config: Config, request: AuditRequest): Promise<Audit> {
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  try {
    const started = Date.now();
    const gather = request.staged ? gatherStaged : gatherTreeAndHistory;
    const gathered = await gather(offline(repository), scanner, request);
    return conclude(repository, config, request, gathered, Date.now() - started);
  } catch (error) {
    throw await explainFailure(repository, scanner, error);
  }
}

async function gatherStaged(repository: Repository, scanner: Scanner, request: AuditRequest): Promise<Gathered> {
  const isWanted = pathMatcher(request.paths ?? {}, repository);
  const changes = (await stagedChanges(repository)).filter(({ path }) => isWanted(path));
  const tree = new Scan(scanner);
  await scanChanges(repository, tree, [changes.map((change) => ({ change }))]);
  return { history: new Scan(scanner), tree, ignored: [], nameNow: ({ file }) => file };
}

async function gatherTreeAndHistory(
  repository: Repository,
  scanner: Scanner,
  request: AuditRequest,
): Promise<Gathered> {
  const { paths = {}, onProgress } = request;
  const { takes, ignored } = fileScope(repository, request);
  // A merge can add lines that neither side had, so merges are always in.
  const filter = { ...request.commits, merges: true };
  const selection =
    request.history === false ? undefined : await selectCommits(repository, request.revisions ?? [], filter);
  const commits = selection?.commits.toReversed() ?? [];

  const history = new Scan(scanner);
  const nameNow = await scanHistory(repository, history, commits, {
    takes,
    withMessages: !paths.files?.length && !paths.dirs?.length,
    onProgress: (done) => onProgress?.(`Scanning history: ${groupDigits(done)} of ${plural(commits.length, "commit")}`),
  });

  // Without the tree's half, the files that history points at still tell what is in the tree.
  const sighted = new Set(history.sightings.map(nameNow));
  const isNeeded = request.worktree === false ? (file: string) => sighted.has(file) : takes;
  const listed = request.worktree === false && sighted.size === 0 ? [] : await listTreeFiles(repository);
  const files = listed.filter(({ path }) => isNeeded(path));
  const tree = new Scan(scanner);
  await scanTree(repository, tree, files, (done) =>
    onProgress?.(`Scanning the tree: ${groupDigits(done)} of ${plural(files.length, "file")}`),
  );
  return { history, tree, ignored, selection, nameNow };
}

/** Decides once for each path, and notes those that an ignore rule leaves out. */
function fileScope(repository: Repository, request: AuditRequest): { takes(file: string): boolean; ignored: Skip[] } {
  const isWanted = pathMatcher(request.paths ?? {}, repository);
  const whyIgnored = request.ignore === false ? () => undefined : loadIgnoreRules(repository.root);
  const ignored: Skip[] = [];
  const decisions = new Map<string, boolean>();
  const decide = (file: string): boolean => {
    if (!isWanted(file)) return false;
    const reason = whyIgnored(file);
    if (reason !== undefined) ignored.push({ file, reason });
    return reason === undefined;
  };
  const takes = (file: string): boolean => {
    const decision = decisions.get(file) ?? decide(file);
    decisions.set(file, decision);
    return decision;
  };
  return { takes, ignored };
}

function conclude(
  repository: Repository,
  config: Config,
  request: AuditRequest,
  { history, tree, ignored, selection, nameNow }: Gathered,
  latency: number,
): Audit {
  const { scanner } = tree;
  const reportsTree = request.worktree !== false;
  const trails = findTrails(history.sightings, tree.sightings, nameNow).filter(
    ({ added }) => reportsTree || added.length > 0,
  );
  const notices: string[] = [];
  if (request.baseline === "update") {
    const { standing } = applyExcuses(trails, repository.root, config, false);
    // Under every name that its file has had, since a push of old commits meets those too.
    const sightings = standing.flatMap((trail) => (trail.leak.severity === "info" ? [] : [trail, ...trail.added]));
    const accepted: Finding[] = sightings.map((sighting) => toFinding(sighting, scanner));
    notices.push(`Added ${plural(updateBaseline(repository.root, accepted), "entry", "entries")} to the baseline.`);
  }
  const useBaseline = request.baseline === "update" || (request.baseline !== "skip" && config.review.baseline);
  const { standing, suppressed, baselined } = applyExcuses(trails, repository.root, config, useBaseline);

  const commits = new Map<string, Commit>(selection?.commits.map((commit) => [commit.id, commit]));
  const findings = foldTrails(standing, reportsTree).map((secret) =>
    secretFinding(secret, { scanner, commits, reportsTree }),
  );
  const isCutByShallowness = shallowCommits(repository).some((id) => commits.has(id));
  if (isCutByShallowness) notices.push("This clone is shallow; `git fetch --unshallow` brings the older commits.");

  const scans = reportsTree ? [history, tree] : [history];
  const skipped = listSkipped([...ignored, ...scans.flatMap((scan) => scan.skipped)], scanner);
  const report = buildReport(findings, {
    provider: "builtin",
    model: "secret-scan",
    latency_ms: latency,
    suppressed: suppressed.length,
    baselined: baselined.length,
    filtered_commits: request.commits && commits.size,
    walk_truncated: selection?.truncated || isCutByShallowness,
    truncated: scans.some((scan) => scan.skipped.some(({ reason }) => reason !== SUBMODULE)),
    coverage: {
      files: new Set(scans.flatMap((scan) => [...scan.files])).size,
      commits: selection && commits.size,
      skipped: skipped.length > 0 ? skipped : undefined,
    },
  });
  return { report, notices };
}

function listSkipped(skips: readonly Skip[], scanner: Scanner): SkippedFile[] {
  const distinct = new Map(skips.map((skip) => [`${skip.reason}\0${skip.file}`, skip]));
  return [...distinct.values()].map(({ file, reason }) => ({ file: scanner.mask(file, ""), reason }));
}
