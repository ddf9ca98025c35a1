// The cached guard: earlier reviews' findings, held to the policy with no network.
import type { Config } from "../config/config.ts";
import type { Repository } from "../git/repository.ts";
import { describeCoverage, type FileVersion, storedFindings } from "../guard/stored-findings.ts";
import { judge } from "../policy/judgement.ts";
import { loadPolicy } from "../policy/load.ts";

export interface PolicyOutcome {
  readonly blocked: boolean;
  /** On a block, the whole explanation. On a pass, a clause for the hook's one line, if any review is stored. */
  readonly message?: string;
}

/** `versions` is the content being committed, or what the push changes as its tips hold it. */
export async function judgeStoredFindings(
  repository: Repository,
  config: Config,
  versions: readonly FileVersion[],
  action: "commit" | "push",
): Promise<PolicyOutcome> {
  // Read first, so that a broken policy shows on the day it breaks, not on the day it is needed.
  const policy = await loadPolicy(repository);
  const stored = await storedFindings(repository, config, versions);
  if (stored === undefined || stored.files === 0) return { blocked: false };

  const judgement = judge(stored.findings, policy);
  if (judgement.result.passed) return { blocked: false, message: describeCoverage(stored) };
  const { explainBlock } = await import("./policy-block.ts");
  return { blocked: true, message: await explainBlock(repository, config, judgement, stored, action) };
}
