import { sortFindings } from "../findings/finding.ts";
import { type Judgement, offenders } from "../policy/judgement.ts";
import { groupDigits, plural } from "../support/text.ts";
import { placeOf, type View } from "./view.ts";

const MOST_PLACES = 10;

/** The findings that breach the policy, then each breach with the places behind it, then `notes`. */
export function viewOfJudgement(judgement: Judgement, notes: readonly string[]): View {
  const { result, policyName, breaches } = judgement;
  const listed = breaches.map(({ summary, findings }) => {
    const rest = findings.length > MOST_PLACES ? ` and ${groupDigits(findings.length - MOST_PLACES)} more` : "";
    return `${summary}: ${findings.slice(0, MOST_PLACES).map(placeOf).join(", ")}${rest}`;
  });
  return {
    findings: sortFindings(offenders(judgement)),
    outcome: result.passed ? "clean" : "found",
    headline: result.passed
      ? `Passed ${policyName} with ${plural(result.total, "finding")}.`
      : `Blocked by ${policyName}.`,
    reasons: listed,
    notes: [...(result.waived ? [`${plural(result.waived, "finding")} of allowed rules not counted.`] : []), ...notes],
    reply: "",
  };
}
