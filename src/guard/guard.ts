// Findings from a review, a saved report or the store, held to a policy. What cannot prove a pass is an error.
import type { Config } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import { buildReport, type Report, whyIncomplete } from "../findings/report.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import type { Repository } from "../git/repository.ts";
import { stagedChanges } from "../git/staged.ts";
import { type Judgement, judge, offenders } from "../policy/judgement.ts";
import type { PolicyInForce } from "../policy/load.ts";
import type { Verdict } from "../policy/policy.ts";
import { decisions } from "../report/view.ts";
import { SecretsInChange } from "../review/errors.ts";
import type { ReviewRequest } from "../review/request.ts";
import { review } from "../review/review.ts";
import { UserError } from "../support/errors.ts";
import { describeCoverage, storedFindings } from "./stored-findings.ts";

export interface Guarded {
  readonly judgement: Judgement;
  /** All that was judged. */
  readonly report: Report;
  readonly notes: readonly string[];
}

export function guardReport(report: Report, policy: PolicyInForce, verbose = false): Guarded {
  const judgement = judge(report.findings, policy);
  const gap = whyIncomplete(report);
  // A breach in the part that was reviewed is a verdict all the same.
  if (gap && (judgement.verdict.passed || report.meta.degrade_reason)) {
    throw new UserError(`There is no verdict, since ${gap.cause}.`, { hint: gap.hint });
  }
  return { judgement, report, notes: decisions(report.meta, verbose) };
}

export async function guardReview(request: ReviewRequest, policy: PolicyInForce, verbose = false): Promise<Guarded> {
  try {
    return guardReport(await review(request), policy, verbose);
  } catch (error) {
    if (!(error instanceof SecretsInChange)) throw error;
    // No model has seen the change, so it must not pass under a policy that tolerates secrets.
    const rules = { ...policy.policy.rules, deny: [...(policy.policy.rules?.deny ?? []), SECRET_RULE] };
    const judgement = judge(error.report.findings, { ...policy, policy: { ...policy.policy, rules } });
    return { judgement, report: error.report, notes: [`${error.message} ${error.hint}`] };
  }
}

/** The stored findings for what is staged, as the pre-commit hook judges them. */
export async function guardStored(repository: Repository, config: Config, policy: PolicyInForce): Promise<Guarded> {
  const stored = await storedFindings(repository, config, await stagedChanges(repository));
  const { findings = [], suppressed, baselined } = stored ?? {};
  return {
    judgement: judge(findings, policy),
    report: buildReport(findings, { provider: "store", model: "stored-reviews", cached: true, suppressed, baselined }),
    notes: [stored ? `The ${describeCoverage(stored)}.` : "No review is stored, and unreviewed files pass."],
  };
}

/** What `guard --json` prints. */
export function verdictWithFindings({ judgement }: Guarded): Verdict & { findings?: Finding[] } {
  return judgement.verdict.passed ? judgement.verdict : { ...judgement.verdict, findings: offenders(judgement) };
}
