// One small call that shows whether a provider, its key and its model work together.
import type { Usage } from "../findings/report.ts";
import type { GitContext } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import { connect } from "./connect.ts";
import type { ModelChoice, ModelConfig } from "./provider.ts";
import { modelLabel } from "./vendors.ts";

export interface Probe {
  latencyMs: number;
  usage: Usage;
  /** False for a model that answers, but not in the form that a review needs. */
  repliedInJson: boolean;
}

/** Long enough for a local model to load. */
const TIMEOUT_MS = 120_000;

const PROMPT = {
  system: "You reply with one JSON object and nothing else.",
  user: 'Reply with {"ok": true}.',
  schema: { type: "object", properties: { ok: { type: "boolean" } } },
  maxOutputTokens: 1024,
};

export async function probe(
  choice: ModelChoice,
  config: ModelConfig,
  context: GitContext,
  timeoutMs = TIMEOUT_MS,
): Promise<Probe> {
  const provider = await connect(choice, config, context.env);
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any(context.signal ? [context.signal, deadline] : [deadline]);
  const started = performance.now();
  try {
    const { text, stop, usage } = await provider.complete({ ...PROMPT, signal });
    return { latencyMs: performance.now() - started, usage, repliedInJson: stop === "done" && /\{.*\}/s.test(text) };
  } catch (error) {
    if (!deadline.aborted) throw error;
    throw new UserError(`${modelLabel(choice)} did not answer within ${timeoutMs / 1000} s.`, {
      hint: `Check the provider, or wait longer: commitbrief providers test ${choice.provider} --timeout 10m`,
    });
  }
}
