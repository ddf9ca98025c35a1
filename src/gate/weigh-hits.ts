// Decides whether what a hook's scan turned up stops git.
import { allowanceMatcher } from "../audit/allowances.ts";
import { applyExcuses } from "../audit/excuses.ts";
import { type Occurrence, type Scan, type Skip, TOO_LARGE } from "../audit/scan.ts";
import type { Config } from "../config/config.ts";
import type { Repository } from "../git/repository.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { groupDigits, plural, printableLine } from "../support/text.ts";
import type { Situation } from "./next-steps.ts";
import { explainSecretBlock } from "./secret-block.ts";
import type { Outcome } from "./verdict.ts";

/** On a pass, the message counts what was let through. */
export async function weighHits(
  repository: Repository,
  config: Config,
  { scanner, skipped }: Scan,
  occurrences: readonly Occurrence[],
  situation: Situation,
): Promise<Outcome> {
  const { standing, suppressed, baselined } = applyExcuses(occurrences, repository.root, config);
  const isAllowed = allowanceMatcher(config.guard.secret_allow);
  const tooLarge = skipped.filter(({ file, reason }) => reason === TOO_LARGE && !isAllowed({ file }));
  if (standing.length > 0 || tooLarge.length > 0) {
    return { blocked: true, message: await explainSecretBlock(repository, scanner, standing, tooLarge, situation) };
  }

  const byReason = [...groupBy(skipped, ({ reason }) => reason)];
  const clauses = [
    ...(suppressed.length > 0 ? [`${groupDigits(suppressed.length)} excused by a comment or an allowance`] : []),
    ...(baselined.length > 0 ? [`${groupDigits(baselined.length)} in the baseline`] : []),
    ...byReason.map(([reason, skips]) => `${nameFiles(skips, scanner)} not scanned (${reason})`),
  ];
  return { blocked: false, message: clauses.join("; ") };
}

function nameFiles(skips: readonly Skip[], scanner: Scanner): string {
  const [first = "", ...others] = new Set(skips.map(({ file }) => file));
  return others.length === 0 ? printableLine(scanner.mask(first, "")) : plural(others.length + 1, "file");
}
