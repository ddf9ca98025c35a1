// A review by someone else, such as the coding agent that wrote the change: it takes our prompts, and hands in a reply.
import { fingerprint } from "../findings/fingerprint.ts";
import type { Mask } from "../leaks/masker.ts";
import { UserError } from "../support/errors.ts";
import { isRecord, parseJson } from "../support/records.ts";
import { checkClaims } from "./model/evidence.ts";
import type { Part } from "./model/plan.ts";
import { claimReader } from "./model/reply.ts";
import { answerOf, splitAtFence } from "./model/reply-text.ts";
import type { PartReview } from "./model/review-parts.ts";
import { NO_SPEND } from "./model/spend.ts";

const FORM =
  'Send {"id": ID, "findings": [...]}, with the id of the request and findings in the form that it describes.';

/** Changes with anything that the reviewer is shown, so that a reply cannot be taken for a review of other code. */
export function requestId(parts: readonly Part[]): string {
  return fingerprint(JSON.stringify(parts.map(({ prompt }) => prompt)));
}

/** One reply answers all the parts. Nobody is asked to repair a faulty one: whoever sent it gets the error. */
export async function checkExternalReply(reply: string, parts: readonly Part[], mask: Mask): Promise<PartReview> {
  const data = parseJson(splitAtFence(answerOf(reply)).json);
  if (!isRecord(data)) throw new UserError("The reply is not a JSON object, or is cut off.", { hint: FORM });
  const { id, ...answer } = data;
  if (typeof id !== "string") throw new UserError('The reply has no "id".', { hint: FORM });
  if (id.trim().toLowerCase() !== requestId(parts)) {
    throw new UserError("The reply's id is not that of this change, so nothing was stored.", {
      hint: "If the change has been edited, ask for the prompt again and review that. If not, give both steps the same scope and options.",
    });
  }
  const reading = claimReader(mask)(JSON.stringify(answer));
  if ("fault" in reading) throw new UserError(`The reply cannot be used: ${reading.fault.problem}.`, { hint: FORM });
  const patches = parts.flatMap((part) => part.patches);
  const findings = await checkClaims(reading.value, { patches, view: parts.at(-1)?.view });
  return { patches, findings, refuted: 0, spend: NO_SPEND };
}
