// The hooks' second check: what reviews found in the change, held to the policy.
import type { Config } from "../config/config.ts";
import type { Repository } from "../git/repository.ts";
import type { ChangeSet } from "../guard/follow-change.ts";
import {
  describeCoverage,
  judgeStoredFindings,
  listNonBlocking,
  type StoredFindings,
} from "../guard/stored-findings.ts";
import { loadHookPolicy, type PolicyInForce, policyNotices } from "../policy/load.ts";
import type { CheckResult } from "./checks.ts";

export async function checkStaged(repository: Repository, config: Config, staged: ChangeSet): Promise<CheckResult> {
  // Read even with nothing stored, so that a broken policy shows on the day it breaks, not on the day it is needed.
  const policy = await loadHookPolicy(repository, config);
  return resultOf(
    repository,
    config,
    policy,
    [staged],
    await judgeStoredFindings(repository, config, policy, [staged]),
  );
}

export async function resultOf(
  repository: Repository,
  config: Config,
  policy: PolicyInForce,
  sets: readonly ChangeSet[],
  stored: StoredFindings,
): Promise<CheckResult> {
  const notices = [...stored.notices, ...policyNotices(policy)];
  if (stored.judgement.result.passed) {
    const details = [...listNonBlocking(stored), ...notices].map((line) => `  ${line}`);
    return { blocked: false, message: describeCoverage(stored), details };
  }
  const { explainBlock } = await import("./policy-block.ts");
  return { blocked: true, message: await explainBlock(repository, config, sets, { ...stored, notices }) };
}
