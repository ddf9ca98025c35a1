import type { Finding } from "../findings/finding.ts";
import { plural } from "../support/text.ts";
import type { PolicyInForce } from "./load.ts";
import { evaluatePolicy, findingsBehind, type PolicyResult, type Violation } from "./policy.ts";

/** What a policy makes of some findings, with its grounds, for people. */
export interface Judgement {
  readonly result: PolicyResult;
  readonly policyName: string;
  readonly breaches: readonly Breach[];
}

export interface Breach {
  /** Such as "2 high findings, 0 allowed". */
  readonly summary: string;
  readonly findings: readonly Finding[];
}

export function judge(findings: readonly Finding[], { policy, name }: PolicyInForce): Judgement {
  const result = evaluatePolicy(findings, policy);
  const breaches = result.violations.map((violation) => ({
    summary: summarise(violation),
    findings: findingsBehind(violation, findings, policy),
  }));
  return { result, policyName: name, breaches };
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
