// What a push says when the policy requires a review, and some of its files have had none.
import type { Config } from "../config/config.ts";
import { IGNORE_FILE } from "../config/ignore-file.ts";
import type { FileChange } from "../git/changes.ts";
import { type PushedBranch, rangeOf } from "../git/pushed-branches.ts";
import type { Repository } from "../git/repository.ts";
import { distinctChanges } from "../guard/stored-findings.ts";
import { unreviewedAmong } from "../guard/unreviewed.ts";
import { maskSecrets } from "../leaks/scanner.ts";
import { firstFew, plural, printableLine } from "../support/text.ts";

/** Undefined when all is covered. `justReviewed` counts even if the store could not take its review. */
export async function explainUnreviewed(
  repository: Repository,
  config: Config,
  policyName: string,
  branches: readonly PushedBranch[],
  justReviewed?: ReadonlySet<FileChange>,
): Promise<string | undefined> {
  const rest = distinctChanges(branches).filter((change) => !justReviewed?.has(change));
  const unreviewed = await unreviewedAmong(repository, config, rest);
  if (unreviewed.length === 0) return undefined;
  const files = unreviewed.map(({ change, obstacle }) =>
    printableLine(change.path + (obstacle ? ` (${obstacle})` : "")),
  );
  const missing = new Set(unreviewed.map(({ change }) => change));
  const commands = branches
    .filter(({ changes }) => changes.some((change) => missing.has(change)))
    .map((branch) => `commitbrief review ${rangeOf(branch)}`);
  const indented = (lines: readonly string[], noun: string): string[] =>
    firstFew(lines, noun).map((line) => `  ${line}`);
  return maskSecrets(
    [
      `commitbrief: this push is blocked. ${policyName} sets require_review, and no review covers ${plural(files.length, "file")}:`,
      ...indented(files, "file"),
      "Have a model review them, then push again:",
      ...indented(commands, "range"),
      ...(unreviewed.some(({ obstacle }) => obstacle)
        ? [`List a file that cannot be reviewed in ${IGNORE_FILE}.`]
        : []),
      ...(config.cache.enabled ? [] : ["cache.enabled is false, so only a review on push can count."]),
    ].join("\n"),
  );
}
