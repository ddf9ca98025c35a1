// --verify: a second call that tries to refute each finding. Whatever goes wrong with it, the findings stand.
import { errorMessage, isUserError } from "../../support/errors.ts";
import { plural } from "../../support/text.ts";
import type { LocatedFinding } from "../located-finding.ts";
import type { Part } from "./plan.ts";
import { verifyPrompt } from "./prompt.ts";
import { readRefuted } from "./reply.ts";
import type { Question } from "./reply-cache.ts";
import type { Reviewer } from "./reviewer.ts";
import { NO_SPEND, type Spend } from "./spend.ts";

export interface Verification {
  readonly standing: readonly LocatedFinding[];
  readonly spend: Spend;
}

export async function verify(
  reviewer: Reviewer,
  part: Part,
  findings: readonly LocatedFinding[],
): Promise<Verification> {
  const claims = worthVerifying(findings);
  if (claims.length === 0) return { standing: findings, spend: NO_SPEND };
  const giveUp = (cause: string, spend: Spend): Verification => {
    reviewer.onNotice(`The findings could not be verified, so all of them stand: ${cause}`);
    return { standing: findings, spend };
  };

  reviewer.onProgress(`Verifying ${plural(claims.length, "finding")}`);
  try {
    const { result, spend } = await reviewer.ask(questionFor(reviewer, part, claims), readRefuted);
    if (result.kind === "degraded") return giveUp(`the reply was unusable (${result.reason}).`, spend);
    const refuted = new Set(result.value.map((id) => claims[id - 1]));
    return { standing: findings.filter((finding) => !refuted.has(finding)), spend };
  } catch (error) {
    if (reviewer.signal.aborted || !isUserError(error)) throw error;
    return giveUp(errorMessage(error), { ...NO_SPEND, asked: 1 });
  }
}

/** Whether verifying these findings needs a call. */
export async function awaitsVerification(
  reviewer: Reviewer,
  part: Part,
  findings: readonly LocatedFinding[],
): Promise<boolean> {
  const claims = worthVerifying(findings);
  return claims.length > 0 && !(await reviewer.cache.get(questionFor(reviewer, part, claims)));
}

/** A finding without evidence has been demoted already. */
function worthVerifying(findings: readonly LocatedFinding[]): LocatedFinding[] {
  return findings.filter(({ finding }) => !finding.unverified);
}

function questionFor({ instructions }: Reviewer, part: Part, claims: readonly LocatedFinding[]): Question {
  const findings = claims.map(({ finding }) => finding);
  return { prompt: verifyPrompt(instructions, part.patches, findings, part.background), view: part.view };
}
