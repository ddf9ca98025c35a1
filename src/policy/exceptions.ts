// Is this finding excused, and by what? Every entry point asks here, for secrets and review findings alike.
import type { Config } from "../config/config.ts";
import type { Excuse, ExcusedFinding } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import type { Repository } from "../git/repository.ts";
import { readBaseline } from "./baseline.ts";
import { findIgnoreComment } from "./ignore-comments.ts";
import type { Policy } from "./policy.ts";
import { findSecretAllowance } from "./secret-allow.ts";

/** What the scanner saw beside a secret, while it had the file in memory. */
export interface SeenBeside {
  /** An ignore comment covers it. The policy says whether that counts. */
  excused: boolean;
  /** The comment's reason. */
  reason?: string;
}

/** A finding, with what it takes to tell whether it is excused. */
export interface Subject {
  /** As it may be shown. */
  readonly finding: Finding;
  /** The file's path in git, where `finding.file` is masked. */
  readonly path?: string;
  /** For a secret. */
  readonly leak?: SeenBeside;
  /** For a review finding: the lines of the version of the file that it is about. */
  readonly lines?: readonly string[];
}

export interface ExceptionOptions {
  /** Whether the personal baseline counts. By default `review.baseline` says. */
  readonly baseline?: boolean;
  /** Says which ignore comments count. By default the repository's. */
  readonly policy?: Policy;
  /** Reads a committed file by its path from the root, in place of the work tree. */
  readonly read?: (file: string) => Buffer | undefined | Promise<Buffer | undefined>;
}

export interface Sorted<Item> {
  readonly standing: Item[];
  readonly excused: ExcusedFinding[];
  /** Why an exception that names a standing finding does not count. */
  readonly notices: string[];
}

export interface Exceptions {
  /** `mask` hides secrets in the reasons, which people write. */
  apply<Item>(
    items: readonly Item[],
    subjectOf: (item: Item) => Subject,
    mask?: (text: string) => string,
  ): Sorted<Item>;
  /** Whether all of a file is excused, so that it need not be scanned. */
  coversFile(path: string): boolean;
}

/** Reads every source once. Outside a repository only comments and `guard.secret_allow` apply. */
export async function loadExceptions(
  repository: Repository | undefined,
  config: Config,
  options: ExceptionOptions = {},
): Promise<Exceptions> {
  const usesBaseline = options.baseline ?? config.review.baseline;
  const baseline = repository && usesBaseline ? readBaseline(repository.root) : new Set<string>();
  const allowanceFor = findSecretAllowance(config.guard.secret_allow);

  const excuseFor = ({ finding, path = finding.file, leak, lines }: Subject): Excuse | undefined => {
    const comment = leak
      ? leak.excused && leak
      : findIgnoreComment(finding, lines?.[finding.line - 2], lines?.[finding.line - 1]);
    if (comment) return { by: "comment", reason: comment.reason };
    const allowance = leak && finding.rule_id === SECRET_RULE && allowanceFor({ ...finding, file: path });
    if (allowance) return { by: "secret_allow", reason: allowance.reason };
    return baseline.has(finding.fingerprint) ? { by: "baseline" } : undefined;
  };

  return {
    apply(items, subjectOf, mask = (text) => text) {
      const sorted: Sorted<(typeof items)[number]> = { standing: [], excused: [], notices: [] };
      for (const item of items) {
        const subject = subjectOf(item);
        const excuse = excuseFor(subject);
        if (excuse)
          sorted.excused.push({ ...subject.finding, by: excuse.by, reason: excuse.reason && mask(excuse.reason) });
        else sorted.standing.push(item);
      }
      return sorted;
    },
    coversFile: (file) => allowanceFor({ file }) !== undefined,
  };
}
