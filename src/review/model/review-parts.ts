// Has the model review each part of a plan, a few at a time, and checks what it says.

import type { DegradeReason } from "../../findings/report.ts";
import { eachUntilFailure } from "../../support/each-until-failure.ts";
import { plural } from "../../support/text.ts";
import type { FilePatch } from "../diff/patch.ts";
import { renderDiff } from "../diff/render.ts";
import type { Mask } from "../diff/secrets.ts";
import { splitPatches } from "../diff/split.ts";
import type { Placed } from "../placed.ts";
import { type Answer, type Ask, createAsk } from "./ask.ts";
import { checkCost, partsToAsk } from "./cost.ts";
import { checkEvidence } from "./evidence.ts";
import { type Part, type Plan, SMALLEST_PART_BYTES } from "./plan.ts";
import { reviewPrompt } from "./prompt.ts";
import { type Claim, type Reading, readClaims } from "./reply.ts";
import { type Spend, totalSpend } from "./spend.ts";
import { awaitsVerification, verify } from "./verify.ts";

const CALLS_AT_ONCE = 4;

export interface PartReview {
  readonly patches: readonly FilePatch[];
  readonly found: readonly Placed[];
  readonly refuted: number;
  readonly spend: Spend;
  /** Set when the reply could not be read as findings. Such a part covers nothing. */
  readonly degraded?: { readonly reason: DegradeReason; readonly reply: string };
}

export async function reviewParts(plan: Plan): Promise<PartReview[]> {
  const { parts, choice, request } = plan;
  const calls = expectedCalls(plan);
  if (calls.length > 0) await checkCost(plan, calls);

  const ask = createAsk(plan);
  const reviews: PartReview[] = [];
  let done = 0;
  const showProgress = (): void => {
    const share = parts.length > 1 ? ` (${done} of ${parts.length} parts done)` : "";
    request.onProgress?.(`${choice.model} is reviewing ${plural(plan.patches.length, "file")}${share}`);
  };
  showProgress();
  // After a failure nothing new is started, but calls under way end and are stored: they are paid for.
  await eachUntilFailure(parts, CALLS_AT_ONCE, async (part, index) => {
    reviews[index] = await reviewPart(plan, ask, part);
    done += 1;
    showProgress();
  });
  return reviews;
}

/** The part that each call to the model will read. One that is new may need a verification too. */
export function expectedCalls(plan: Plan): Part[] {
  const fresh = partsToAsk(plan);
  if (!plan.verifies) return fresh;
  const toVerify = plan.parts.filter((part) => {
    const claims = plan.memory.recall<Claim[]>(part.prompt)?.value;
    return !claims || awaitsVerification(plan, part.patches, checkEvidence(claims, part.patches));
  });
  return [...fresh, ...toVerify];
}

async function reviewPart(plan: Plan, ask: Ask, part: Part): Promise<PartReview> {
  const { patches } = part;
  const answer = await askForClaims(plan, ask, part);
  const { outcome, spend } = answer;
  if (outcome.kind === "degraded") return { patches, found: [], refuted: 0, spend, degraded: outcome };

  const found = checkEvidence(outcome.value, patches);
  if (!plan.verifies) return { patches, found, refuted: 0, spend };
  const verdict = await verify(plan, ask, patches, found);
  const refuted = found.length - verdict.standing.length;
  return { patches, found: verdict.standing, refuted, spend: totalSpend([answer, verdict]) };
}

/** When the server says that a prompt is too long after all, the part is halved until it fits. */
async function askForClaims(plan: Plan, ask: Ask, { patches, prompt }: Part): Promise<Answer<Claim[]>> {
  try {
    return await ask(prompt, (reply) => masked(readClaims(reply), plan.mask));
  } catch (error) {
    const halves = isTooLong(error) ? halve(patches) : undefined;
    if (!halves) throw error;
    const answers: Answer<Claim[]>[] = [];
    for (const half of halves) {
      answers.push(await askForClaims(plan, ask, { patches: half, prompt: reviewPrompt(plan.brief, half, true) }));
    }
    const spend = totalSpend(answers);
    const degraded = answers.find(({ outcome }) => outcome.kind === "degraded");
    if (degraded) return { outcome: degraded.outcome, spend };
    const value = answers.flatMap(({ outcome }) => (outcome.kind === "complete" ? outcome.value : []));
    plan.memory.remember(prompt, { value, usd: spend.usd + spend.savedUsd });
    return { outcome: { kind: "complete", value }, spend };
  }
}

function isTooLong(error: unknown): boolean {
  return error instanceof Error && "kind" in error && error.kind === "too-long";
}

function halve(patches: readonly FilePatch[]): FilePatch[][] | undefined {
  // A little over half, since files and hunks do not divide evenly.
  const bytes = 0.6 * Buffer.byteLength(renderDiff(patches));
  const { parts, unfit } = splitPatches(patches, bytes);
  return bytes >= SMALLEST_PART_BYTES && parts.length > 1 && unfit.length === 0 ? parts : undefined;
}

/** After parsing, since JSON's escapes can hide a secret from the scanner. */
function masked(reading: Reading<Claim[]>, mask: Mask): Reading<Claim[]> {
  if ("fault" in reading) return reading;
  const value = reading.value.map((claim) => ({
    ...claim,
    file: mask(claim.file),
    title: mask(claim.title),
    description: mask(claim.description),
    suggestion: mask(claim.suggestion),
    evidence: mask(claim.evidence, claim.file),
  }));
  return { value };
}
