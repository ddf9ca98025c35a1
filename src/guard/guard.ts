// Findings from a review, a saved report or the store, held to a policy.
import type { Config } from "../config/config.ts";
import { countExcused } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import { type Outcome, outcomeOf } from "../findings/outcome.ts";
import { buildReport } from "../findings/report.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import type { Repository } from "../git/repository.ts";
import { stagedChanges } from "../git/staged.ts";
import { type Judgement, judge, offenders } from "../policy/judgement.ts";
import { orFailOn, type PolicyInForce, policyNotices } from "../policy/load.ts";
import type { PolicyResult } from "../policy/policy.ts";
import { type Verdict, verdictOf } from "../policy/verdict.ts";
import { decisions } from "../report/view.ts";
import { describeCoverage, judgeStoredFindings, listNonBlocking } from "./stored-findings.ts";
import { unreviewedAmong } from "./unreviewed.ts";

export interface Guarded {
  readonly verdict: Verdict;
  readonly judgement: Judgement;
  /** All that was judged. */
  readonly outcome: Outcome;
  readonly notes: readonly string[];
  /** For stored findings: how many reviewable files no stored review covers. */
  readonly uncovered?: number;
}

export function guardOutcome(outcome: Outcome, policy: PolicyInForce, verbose = false): Guarded {
  const isStopped = outcome.kind === "stopped";
  const judgement = judge(outcome.report.findings, isStopped ? denyingSecrets(policy) : policy);
  const notes = isStopped ? [`${outcome.cause} ${outcome.hint}`] : decisions(outcome.report.meta, verbose);
  return {
    verdict: verdictOf(outcome, !judgement.result.passed),
    judgement,
    outcome,
    notes: [...notes, ...policyNotices(policy)],
  };
}

/** Makes the secret that stopped a review show as a breach, even under a policy that tolerates secrets. */
function denyingSecrets({ policy, ...rest }: PolicyInForce): PolicyInForce {
  return {
    ...rest,
    policy: { ...policy, rules: { ...policy.rules, deny: [...(policy.rules?.deny ?? []), SECRET_RULE] } },
  };
}

/** The stored findings for what is staged, as the pre-commit hook judges them. */
export async function guardStored(repository: Repository, config: Config, loaded: PolicyInForce): Promise<Guarded> {
  const policy = orFailOn(loaded, config);
  const changes = await stagedChanges(repository);
  const stored = await judgeStoredFindings(repository, config, policy, [{ changes }]);
  const { findings, excused, judgement } = stored;
  const meta = { provider: "store", model: "stored-reviews", cached: true, ...countExcused(excused) };
  const outcome = outcomeOf({ ...buildReport(findings, meta), excused });
  const coverage = describeCoverage(stored);
  const withoutCoverage = stored.coverage ? "Nothing is staged." : "No review is stored, and unreviewed files pass.";
  const notes = [
    ...listNonBlocking(stored),
    coverage ? `The ${coverage}.` : withoutCoverage,
    ...stored.notices,
    ...policyNotices(policy),
  ];
  const uncovered = (await unreviewedAmong(repository, config, changes)).length;
  return { verdict: verdictOf(outcome, !judgement.result.passed), judgement, outcome, notes, uncovered };
}

/** What `guard --json` prints. */
export function resultWithFindings({ verdict, judgement }: Guarded): PolicyResult & { findings?: Finding[] } {
  return {
    ...judgement.result,
    passed: verdict === "passed",
    ...(verdict === "blocked" && { findings: offenders(judgement) }),
  };
}
