// Has the model review each part of a plan, a few at a time, and checks what it says.
import type { DegradeReason } from "../../findings/report.ts";
import { hasFailed } from "../../providers/failure-kind.ts";
import { modelLabel } from "../../providers/vendors.ts";
import { eachUntilFailure } from "../../support/each-until-failure.ts";
import { plural } from "../../support/text.ts";
import type { FilePatch } from "../diff/patch.ts";
import type { LocatedFinding } from "../located-finding.ts";
import type { Answer } from "./ask.ts";
import { checkClaims } from "./evidence.ts";
import { type Part, shrink } from "./plan.ts";
import { type Claim, claimReader } from "./reply.ts";
import type { Reviewer } from "./reviewer.ts";
import { type Spend, totalSpend } from "./spend.ts";
import { awaitsVerification, verify } from "./verify.ts";

const CALLS_AT_ONCE = 4;

export interface PartReview {
  readonly patches: readonly FilePatch[];
  readonly findings: readonly LocatedFinding[];
  readonly refuted: number;
  readonly spend: Spend;
  /** Set when the reply could not be read as findings. Such a part covers nothing. */
  readonly degraded?: { readonly reason: DegradeReason; readonly reply: string };
}

export async function reviewParts(reviewer: Reviewer, parts: readonly Part[]): Promise<PartReview[]> {
  const files = plural(new Set(parts.flatMap(({ patches }) => patches.map(({ path }) => path))).size, "file");
  const reviews: PartReview[] = [];
  let done = 0;
  const showProgress = (): void => {
    const share = parts.length > 1 ? ` (${done} of ${parts.length} parts done)` : "";
    reviewer.onProgress(`${modelLabel(reviewer.choice)} is reviewing ${files}${share}`);
  };
  showProgress();
  // After a failure nothing new is started, but calls under way end and are stored: they are paid for.
  await eachUntilFailure(parts, CALLS_AT_ONCE, async (part, index) => {
    reviews[index] = await reviewPart(reviewer, part);
    done += 1;
    showProgress();
  });
  return reviews;
}

/** The parts that the store does not answer: once for the review, and once more where a verification may follow. */
export async function expectedCalls(
  reviewer: Reviewer,
  parts: readonly Part[],
): Promise<Record<"reviews" | "verifications", Part[]>> {
  const [reviews, verifications]: [Part[], Part[]] = [[], []];
  for (const part of parts) {
    const claims = (await reviewer.cache.get<Claim[]>(part))?.value;
    if (!claims) reviews.push(part);
    if (!reviewer.verifies) continue;
    if (!claims || (await awaitsVerification(reviewer, part, await checkClaims(claims, part))))
      verifications.push(part);
  }
  return { reviews, verifications };
}

async function reviewPart(reviewer: Reviewer, part: Part): Promise<PartReview> {
  const { patches } = part;
  const answer = await askForClaims(reviewer, part);
  const { result, spend } = answer;
  if (result.kind === "degraded") return { patches, findings: [], refuted: 0, spend, degraded: result };

  const findings = await checkClaims(result.value, part);
  if (!reviewer.verifies) return { patches, findings, refuted: 0, spend };
  const verified = await verify(reviewer, part, findings);
  const refuted = findings.length - verified.standing.length;
  return { patches, findings: verified.standing, refuted, spend: totalSpend([answer, verified]) };
}

/** When the server says that a prompt is too long after all, the part shrinks until it fits. */
async function askForClaims(reviewer: Reviewer, part: Part): Promise<Answer<Claim[]>> {
  try {
    return await reviewer.ask(part, claimReader(reviewer.mask));
  } catch (error) {
    const smaller = hasFailed(error, "too-long") ? shrink(part, reviewer.instructions) : undefined;
    if (!smaller) throw error;
    const answers: Answer<Claim[]>[] = [];
    for (const piece of smaller) answers.push(await askForClaims(reviewer, piece));
    const spend = totalSpend(answers);
    const degraded = answers.find(({ result }) => result.kind === "degraded");
    if (degraded) return { result: degraded.result, spend };
    const value = answers.flatMap(({ result }) => (result.kind === "complete" ? result.value : []));
    reviewer.cache.set(part, { value, usd: spend.usd + spend.savedUsd, lookups: spend.lookups });
    return { result: { kind: "complete", value }, spend };
  }
}
