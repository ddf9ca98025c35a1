// --verify: a second call that tries to refute each finding. Whatever goes wrong with it, the findings stand.
import { errorMessage, isUserError } from "../../support/errors.ts";
import { plural } from "../../support/text.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { Placed } from "../placed.ts";
import type { Ask } from "./ask.ts";
import type { Plan } from "./plan.ts";
import { type Prompt, verifyPrompt } from "./prompt.ts";
import { readRefuted } from "./reply.ts";
import { NO_SPEND, type Spend } from "./spend.ts";

export interface Verification {
  readonly standing: readonly Placed[];
  readonly spend: Spend;
}

export async function verify(
  plan: Plan,
  ask: Ask,
  patches: readonly FilePatch[],
  found: readonly Placed[],
): Promise<Verification> {
  const { request } = plan;
  const claims = worthVerifying(found);
  if (claims.length === 0) return { standing: found, spend: NO_SPEND };
  const giveUp = (cause: string, spend: Spend): Verification => {
    request.onNotice?.(`The findings could not be verified, so all of them stand: ${cause}`);
    return { standing: found, spend };
  };

  request.onProgress?.(`Verifying ${plural(claims.length, "finding")}`);
  try {
    const { outcome, spend } = await ask(promptFor(plan, patches, claims), readRefuted);
    if (outcome.kind === "degraded") return giveUp(`the reply was unusable (${outcome.reason}).`, spend);
    const refuted = new Set(outcome.value.map((id) => claims[id - 1]));
    return { standing: found.filter((placed) => !refuted.has(placed)), spend };
  } catch (error) {
    if (request.repository.signal?.aborted || !isUserError(error)) throw error;
    return giveUp(errorMessage(error), { ...NO_SPEND, asked: 1, unanswered: 1 });
  }
}

/** Whether verifying these findings needs a call. */
export function awaitsVerification(plan: Plan, patches: readonly FilePatch[], found: readonly Placed[]): boolean {
  const claims = worthVerifying(found);
  return claims.length > 0 && !plan.memory.recall(promptFor(plan, patches, claims));
}

/** A finding without evidence has been demoted already. */
function worthVerifying(found: readonly Placed[]): Placed[] {
  return found.filter(({ finding }) => !finding.unverified);
}

function promptFor({ brief }: Plan, patches: readonly FilePatch[], claims: readonly Placed[]): Prompt {
  return verifyPrompt(
    brief,
    patches,
    claims.map(({ finding }) => finding),
  );
}
