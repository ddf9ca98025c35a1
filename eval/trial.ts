// One review of one fixture: asked of a model and recorded, or replayed from the recording.
import { createHash } from "node:crypto";
import type { Report } from "../src/findings/report.ts";
import { type FailureKind, ProviderError } from "../src/providers/failure-kind.ts";
import type { Completion, Prompt, Provider } from "../src/providers/provider.ts";
import { review } from "../src/review/review.ts";
import { errorMessage, isUserError, UserError } from "../src/support/errors.ts";
import type { Reviewed, Trial } from "./score.ts";
import type { Case, Stage } from "./stage.ts";

/** A call and its raw reply. `prompt` is a hash, so a recording answers only the very prompt that it was made for. */
export type Exchange = { prompt: string } & ({ reply: Completion } | { failure: string; kind?: FailureKind });

class NotRecorded extends Error {}

/** Failures that every later call would meet too. They say nothing of the model, and stop the run. */
const FATAL: readonly FailureKind[] = ["key", "forbidden", "credit", "model", "unreachable", "not-an-api"];

/** Also names an exported prompt, since a fixture's name would give its answer away. */
export function promptId({
  system,
  user,
  schema,
  tools,
}: Pick<Prompt, "system" | "user" | "schema" | "tools">): string {
  // Under explore, each call repeats the prompt and adds the look-ups so far.
  const conversation = tools ? [tools.turns, tools.finalAsk] : [];
  return createHash("sha256")
    .update(JSON.stringify([system, user, schema, ...conversation]))
    .digest("hex")
    .slice(0, 16);
}

export async function runTrial(stage: Stage, fixture: Case, run: number, provider: Provider): Promise<Trial> {
  const request = await stage.requestFor(fixture);
  try {
    const reviewed = await review({ ...request, connect: async () => provider });
    if (reviewed.kind === "stopped") throw new UserError(reviewed.cause);
    const { report } = reviewed;
    return { fixture, run, outcome: outcomeOf(report), retries: report.meta.retry_count ?? 0 };
  } catch (error) {
    const isFatal = error instanceof ProviderError && FATAL.includes(error.kind);
    if (isFatal || !isUserError(error) || request.repository.signal?.aborted) throw error;
    return { fixture, run, outcome: { kind: "error", message: error.message }, retries: 0 };
  }
}

function outcomeOf({ findings, meta }: Report): Reviewed {
  if (meta.degrade_reason) return { kind: "degraded", reason: meta.degrade_reason };
  if (meta.truncated) return { kind: "error", message: "Part of the change was not reviewed." };
  return { kind: "complete", findings };
}

export async function recordTrial(stage: Stage, fixture: Case, run: number, provider: Provider) {
  const exchanges: Exchange[] = [];
  const complete: Provider["complete"] = async (prompt) => {
    try {
      const reply = await provider.complete(prompt);
      exchanges.push({ prompt: promptId(prompt), reply });
      return reply;
    } catch (error) {
      const kind = error instanceof ProviderError ? error.kind : undefined;
      exchanges.push({ prompt: promptId(prompt), failure: errorMessage(error), kind });
      throw error;
    }
  };
  return { trial: await runTrial(stage, fixture, run, { complete }), exchanges };
}

/** Undefined when the pipeline now asks something that was not recorded: the prompt or the fixture has changed. */
export async function replayTrial(
  stage: Stage,
  fixture: Case,
  run: number,
  exchanges: readonly Exchange[],
): Promise<Trial | undefined> {
  const complete: Provider["complete"] = async (prompt) => {
    const id = promptId(prompt);
    const exchange = exchanges.find((each) => each.prompt === id);
    if (!exchange) throw new NotRecorded();
    if ("reply" in exchange) return exchange.reply;
    throw exchange.kind ? new ProviderError(exchange.kind, exchange.failure, "") : new UserError(exchange.failure);
  };
  try {
    return await runTrial(stage, fixture, run, { complete });
  } catch (error) {
    if (error instanceof NotRecorded) return undefined;
    throw error;
  }
}
