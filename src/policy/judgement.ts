import type { Finding } from "../findings/finding.ts";
import { plural } from "../support/text.ts";
import type { PolicyInForce } from "./load.ts";
import { evaluatePolicy, findingsBehind, type Verdict, type Violation } from "./policy.ts";

/** A verdict with its grounds, for people. */
export interface Judgement {
  readonly verdict: Verdict;
  readonly policyName: string;
  readonly breaches: readonly Breach[];
}

export interface Breach {
  /** Such as "2 high findings, 0 allowed". */
  readonly summary: string;
  readonly findings: readonly Finding[];
}

export function judge(findings: readonly Finding[], { policy, name }: PolicyInForce): Judgement {
  const verdict = evaluatePolicy(findings, policy);
  const breaches = verdict.violations.map((violation) => ({
    summary: summarise(violation),
    findings: findingsBehind(violation, findings, policy),
  }));
  return { verdict, policyName: name, breaches };
}

/** Each finding behind any breach, once. */
export function offenders({ breaches }: Judgement): Finding[] {
  return [...new Set(breaches.flatMap(({ findings }) => findings))];
}

function summarise({ severity, rule, allowed, actual }: Violation): string {
  if (severity === "denied") return `${plural(actual, "finding")} of the denied rule ${rule}`;
  if (severity === "total") return `${plural(actual, "finding")} in all, ${allowed} allowed`;
  return `${plural(actual, `${severity} finding`)}, ${allowed} allowed`;
}
