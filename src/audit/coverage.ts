// Says what an audit looked at, and what it did not.
import type { ReportMeta, SkippedFile } from "../findings/report.ts";
import type { CommitFilter } from "../git/filters.ts";
import type { Repository } from "../git/repository.ts";
import { shallowCommits } from "../git/shallow.ts";
import type { Scanner } from "../leaks/scanner.ts";
import type { AuditScope, Gathered } from "./gather.ts";
import { GIT_DIRECTORY, MISSING, type Skip, SUBMODULE, UNREADABLE } from "./scan.ts";

export function describeCoverage(
  repository: Repository | undefined,
  scope: AuditScope,
  { history, tree, ignored, selection }: Gathered,
): { meta: Partial<ReportMeta>; notices: string[] } {
  const commits = new Set(selection?.commits.map(({ id }) => id));
  const scans = scope.worktree === false ? [history] : [history, tree];
  const gaps = listSkipped(
    scans.flatMap((scan) => scan.skipped),
    tree.scanner,
  );
  const skipped = [...listSkipped(ignored, tree.scanner), ...gaps];
  const files = new Set(scans.flatMap((scan) => [...scan.files])).size;

  const isCutByShallowness = repository !== undefined && shallowCommits(repository).some((id) => commits.has(id));
  const matchesNothing =
    Boolean(scope.paths?.files?.length || scope.paths?.dirs?.length) && files + skipped.length === 0;
  return {
    meta: {
      filtered_commits: isFiltered(scope.commits) ? commits.size : 0,
      walk_truncated: selection?.truncated || isCutByShallowness,
      truncated: gaps.some(({ reason }) => reason !== SUBMODULE && reason !== GIT_DIRECTORY),
      unreadable: gaps.filter(({ reason }) => reason === MISSING || reason === UNREADABLE).length,
      coverage: { files, commits: selection && commits.size, skipped: skipped.length > 0 ? skipped : undefined },
    },
    notices: [
      ...(isCutByShallowness ? ["This clone is shallow; `git fetch --unshallow` brings the older commits."] : []),
      ...(matchesNothing ? ["The paths that you named match no file in this scope."] : []),
    ],
  };
}

function listSkipped(skips: readonly Skip[], scanner: Scanner): SkippedFile[] {
  const distinct = new Map(skips.map((skip) => [`${skip.reason}\0${skip.file}\0${skip.member}`, skip]));
  return [...distinct.values()].map(({ file, member, reason, commit, blob }) => ({
    file: scanner.mask(file, ""),
    ...(member && { member: scanner.mask(member, "") }),
    ...(blob && { commit, blob }),
    reason,
  }));
}

function isFiltered({ maxCommits, merges, ...criteria }: CommitFilter = {}): boolean {
  return Object.values(criteria).some((value) => value !== undefined);
}
