// The two ways to read a pull request: from its commits, or from the API's patches when those cannot be had.
import { audit } from "../audit/audit.ts";
import type { ExcusedFinding } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import type { ReportMeta } from "../findings/report.ts";
import { type TreeReader, treeReader } from "../git/commit-tree.ts";
import { pathMatcher } from "../git/path-filter.ts";
import type { Repository } from "../git/repository.ts";
import { changesInDiff } from "../git/user-diff.ts";
import { createMasker } from "../leaks/masker.ts";
import { createScanner } from "../leaks/scanner.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import { readChange } from "../review/diff/read-change.ts";
import type { ReviewRequest, Scope, SuppliedPatch } from "../review/request.ts";
import type { Forge, Pull } from "./forge.ts";

const ADVICE = "Revoke it: anyone who can read this branch has it. Then rewrite the branch's commits without it.";

export interface Source {
  readonly scope: Scope;
  /** Where the base's settings are read. */
  readonly trees: TreeReader;
  readonly changedPaths: readonly string[];
  /** How many more files have changed, which the API would not name. */
  readonly unlisted: number;
  /** A review does not tell of a secret in a file that it ignores, or of one that a later commit removed. */
  scan(request: ReviewRequest): Promise<Scanned>;
}

export interface Scanned {
  readonly secrets: readonly Finding[];
  readonly excused: readonly ExcusedFinding[];
  readonly meta: Partial<ReportMeta>;
}

export async function fromCommits(repository: Repository, { base, head }: Pull, mergeBase: string): Promise<Source> {
  const changes = await changesInDiff(repository, { options: [], operands: [mergeBase, head], pathspecs: undefined });
  return {
    scope: { kind: "diff", args: [mergeBase, head] },
    trees: treeReader(repository),
    changedPaths: changes.map(({ path }) => path),
    unlisted: 0,
    async scan({ settings: { config, project }, paths, onProgress }) {
      const { report } = await audit(repository, config, {
        revisions: [`${base}..${head}`],
        commits: { maxCommits: 0 },
        worktree: false,
        ignore: false,
        baseline: "skip",
        paths,
        project,
        onProgress,
      });
      const secrets = report.findings.filter(({ severity }) => severity !== "info").map(withoutLocalFacts);
      return { secrets, excused: report.excused ?? [], meta: report.meta };
    },
  };
}

export function fromPatches(forge: Forge, pull: Pull, patches: readonly SuppliedPatch[]): Source {
  return {
    scope: { kind: "patches", patches },
    trees: forge,
    changedPaths: patches.map(({ path }) => path),
    unlisted: Math.max(0, pull.changedFiles - patches.length),
    async scan({ repository, settings: { config, project }, paths = {} }) {
      const scanner = createScanner({ patterns: config.guard.secret_patterns });
      const masker = createMasker(scanner);
      const filter = { isWanted: pathMatcher(paths, repository), whyIgnored: () => undefined };
      const change = await readChange({ repository, scanner, masker }, { changes: [], supplied: patches }, filter);
      const exceptions = await loadExceptions(repository, config, { baseline: false, project });
      const { standing, excused } = exceptions.apply(change.secrets, (secret) => secret, masker.mask);
      return { secrets: standing.map(({ finding }) => finding), excused, meta: { suppressed: excused.length } };
    },
  };
}

/** An audit also tells of the user's own checkout and branches, which are nothing to the pull request's readers. */
function withoutLocalFacts({ in_tree, refs, pushed, tips, ...finding }: Finding): Finding {
  return { ...finding, suggestion: ADVICE };
}
