// The review's part in a push: ask the model if that is switched on, judge all findings, then see to `require_review`.
import type { Config } from "../config/config.ts";
import type { Outgoing } from "../git/outgoing.ts";
import { pushedBranches } from "../git/pushed-branches.ts";
import type { Repository } from "../git/repository.ts";
import { judgeStoredFindings, usesStore } from "../guard/stored-findings.ts";
import { loadHookPolicy } from "../policy/load.ts";
import type { CheckResult } from "./checks.ts";
import { resultOf } from "./review-check.ts";

export async function checkPush(repository: Repository, config: Config, outgoing: Outgoing): Promise<CheckResult> {
  const policy = await loadHookPolicy(repository, config);
  const asksModel = config.hooks.pre_push.review;
  const requiresReview = policy.policy.require_review === true;
  const needsChanges = asksModel || requiresReview || usesStore(repository, config);
  const branches = needsChanges ? await pushedBranches(repository, outgoing) : [];

  const fresh = asksModel
    ? await (await import("./push-review.ts")).reviewPush(repository, config, policy, branches, outgoing)
    : undefined;
  const stored = await judgeStoredFindings(repository, config, policy, branches, fresh?.findings);
  const result = await resultOf(repository, config, policy, branches, stored);
  if (result.blocked) return result;
  if (fresh?.failure) throw fresh.failure;

  if (requiresReview) {
    const { explainUnreviewed } = await import("./unreviewed-block.ts");
    const explanation = await explainUnreviewed(repository, config, policy.name, branches, fresh?.covered);
    if (explanation) return { blocked: true, message: [explanation, ...(result.details ?? [])].join("\n") };
  }
  return { ...result, message: [fresh?.summary, result.message].filter(Boolean).join("; ") };
}
