import { countBySeverity, type Finding, type SeverityCounts } from "../findings/finding.ts";
import { matchesRule } from "../findings/rule-pattern.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import { isAtLeast, SEVERITIES, type Severity } from "../findings/severity.ts";

/** The content of `.commitbrief/policy.yml`. A limit that is null or absent is no limit. */
export interface Policy {
  version?: 1;
  /** The most findings allowed of each severity. */
  thresholds?: Partial<Record<Severity, number | null>>;
  total?: number | null;
  /** Rule ids, or categories such as `sec.*`. A denied rule blocks at any count; an allowed one is not counted. */
  rules?: { deny?: readonly string[]; allow?: readonly string[] };
  /** A push is blocked while it holds a reviewable change that no stored review covers. */
  require_review?: boolean;
  /** Which ignore comments count, those of other scanners too. All do by default. */
  ignore_comments?: "allow" | "with-reason" | "never";
}

export const DEFAULT_POLICY: Policy = failingOn("critical");

/** The policy that blocks any secret, and any finding of this severity or above. */
export function failingOn(floor: Severity): Policy {
  const blocked = SEVERITIES.filter((severity) => isAtLeast(severity, floor));
  return { thresholds: Object.fromEntries(blocked.map((severity) => [severity, 0])), rules: { deny: [SECRET_RULE] } };
}

export interface PolicyResult {
  passed: boolean;
  /** Of the findings that count, which those of allowed rules do not. */
  counts: SeverityCounts;
  total: number;
  violations: Violation[];
  /** How many findings were of allowed rules. */
  waived?: number;
}

export interface Violation {
  /** Which limit was passed: a severity's, the total, or that of the denied `rule`. */
  severity: Severity | "total" | "denied";
  rule?: string;
  allowed: number;
  actual: number;
}

export function evaluatePolicy(findings: readonly Finding[], policy: Policy = DEFAULT_POLICY): PolicyResult {
  const limits = [
    ...SEVERITIES.map((severity) => ({ severity, allowed: policy.thresholds?.[severity] })),
    { severity: "total" as const, allowed: policy.total },
    ...[...new Set(policy.rules?.deny)].map((rule) => ({ severity: "denied" as const, rule, allowed: 0 })),
  ];
  const violations = limits.flatMap(({ allowed, ...limit }): Violation[] => {
    const actual = findingsBehind(limit, findings, policy).length;
    return typeof allowed === "number" && actual > allowed ? [{ ...limit, allowed, actual }] : [];
  });
  const counted = findingsBehind({ severity: "total" }, findings, policy);
  const waived = findings.length - counted.length;
  return {
    passed: violations.length === 0,
    counts: countBySeverity(counted),
    total: counted.length,
    violations,
    ...(waived > 0 && { waived }),
  };
}

/** The findings that count against one limit. */
export function findingsBehind(
  { severity, rule = "" }: Pick<Violation, "severity" | "rule">,
  findings: readonly Finding[],
  policy: Policy,
): Finding[] {
  if (severity === "denied")
    return findings.filter((finding) => matchesRule(rule, finding.rule_id) && !isDoubtful(finding));
  const isAllowed = (finding: Finding): boolean =>
    policy.rules?.allow?.some((pattern) => matchesRule(pattern, finding.rule_id)) ?? false;
  return findings.filter((finding) => (severity === "total" || finding.severity === severity) && !isAllowed(finding));
}

/** What may be no finding at all: a value that only resembles a secret, or a quote that is not in the diff. */
function isDoubtful(finding: Finding): boolean {
  return finding.severity === "info" && (finding.rule_id === SECRET_RULE || finding.unverified === true);
}
