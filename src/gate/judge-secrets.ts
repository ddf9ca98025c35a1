// Decides whether what a hook's scan turned up stops git.

import { excuseOccurrences } from "../audit/excuses.ts";
import { type Occurrence, type Scan, TOO_LARGE } from "../audit/scan.ts";
import type { Config } from "../config/config.ts";
import { countExcused } from "../findings/excused.ts";
import type { Repository } from "../git/repository.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import { groupDigits } from "../support/text.ts";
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
  const clauses = [
    ...(suppressed > 0 ? [`${groupDigits(suppressed)} excused by a comment or an allowance`] : []),
    ...(baselined > 0 ? [`${groupDigits(baselined)} in the baseline`] : []),
  ];
  return { blocked: false, message: clauses.join("; ") };
}
