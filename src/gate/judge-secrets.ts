// Decides whether what a hook's scan turned up stops git.

import { excuseOccurrences } from "../audit/excuses.ts";
import { type Occurrence, type Scan, type Skip, TOO_LARGE } from "../audit/scan.ts";
import type { Config } from "../config/config.ts";
import { countExcused } from "../findings/excused.ts";
import type { Repository } from "../git/repository.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import { groupBy } from "../support/group-by.ts";
import { groupDigits, plural, printableLine } from "../support/text.ts";
import type { CheckResult } from "./checks.ts";
import type { Situation } from "./next-steps.ts";
import { explainSecretBlock } from "./secret-block.ts";

/** On a pass, the message counts what was let through. */
export async function judgeSecrets(
  repository: Repository,
  config: Config,
  { scanner, skipped }: Scan,
  occurrences: readonly Occurrence[],
  situation: Situation,
): Promise<CheckResult> {
  const exceptions = await loadExceptions(repository, config);
  const { standing, excused } = excuseOccurrences(exceptions, occurrences, scanner);
  const tooLarge = skipped.filter(({ file, reason }) => reason === TOO_LARGE && !exceptions.coversFile(file));
  if (standing.length > 0 || tooLarge.length > 0) {
    return { blocked: true, message: await explainSecretBlock(repository, scanner, standing, tooLarge, situation) };
  }

  const { suppressed, baselined } = countExcused(excused);
  const byReason = [...groupBy(skipped, ({ reason }) => reason)];
  const clauses = [
    ...(suppressed > 0 ? [`${groupDigits(suppressed)} excused by a comment or an allowance`] : []),
    ...(baselined > 0 ? [`${groupDigits(baselined)} in the baseline`] : []),
    ...byReason.map(([reason, skips]) => `${nameFiles(skips, scanner)} not scanned (${reason})`),
  ];
  return { blocked: false, message: clauses.join("; ") };
}

function nameFiles(skips: readonly Skip[], scanner: Scanner): string {
  const [first = "", ...others] = new Set(skips.map(({ file }) => file));
  return others.length === 0 ? printableLine(scanner.mask(first, "")) : plural(others.length + 1, "file");
}
