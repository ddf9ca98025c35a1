import { sortFindings } from "../findings/finding.ts";
import { type Judgement, offenders } from "../policy/judgement.ts";
import { groupDigits, plural } from "../support/text.ts";
import { placeOf, type View } from "./view.ts";

const MOST_PLACES = 10;

/** The findings that breach the policy, then each breach with the places behind it, then `notes`. */
export function viewOfJudgement(judgement: Judgement, notes: readonly string[]): View {
  const { verdict, policyName, breaches } = judgement;
  const listed = breaches.map(({ summary, findings }) => {
    const rest = findings.length > MOST_PLACES ? ` and ${groupDigits(findings.length - MOST_PLACES)} more` : "";
    return `${summary}: ${findings.slice(0, MOST_PLACES).map(placeOf).join(", ")}${rest}`;
  });
  return {
    findings: sortFindings(offenders(judgement)),
    outcome: verdict.passed ? "clean" : "found",
    headline: verdict.passed
      ? `Passed ${policyName} with ${plural(verdict.total, "finding")}.`
      : `Blocked by ${policyName}.`,
    reasons: listed,
    notes: [
      ...(verdict.waived ? [`${plural(verdict.waived, "finding")} of allowed rules not counted.`] : []),
      ...notes,
    ],
    reply: "",
  };
}
