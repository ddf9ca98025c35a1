// The entries of eval/results.json, which `setup` and `providers list` show.
import { NO_USAGE } from "../src/findings/report.ts";
import type { Measurement } from "../src/providers/measurements.ts";
import { addUsage } from "../src/providers/usage.ts";
import { promptHash } from "../src/review/model/prompt.ts";
import { readOptionalText, writeFileAtomic } from "../src/support/files.ts";
import type { Fixture } from "./fixtures.ts";
import { type Measured, sumIfKnown } from "./measure.ts";
import type { Plan } from "./recording.ts";
import { type Scores, scoreApart } from "./score.ts";
import { corpusHash, covered } from "./selection.ts";
import { shortfalls } from "./thresholds.ts";

const FORMAT = 1;
const DECIMALS = 6;

export interface Result extends Omit<Measurement, "overall">, Scores {
  corpus_hash: string;
  shortfalls: string[];
  latency_ms: { median: number; p95: number };
  /** Means for one review. Output includes thinking. */
  per_review: { input_tokens: number; output_tokens: number; cost_usd: number | null };
}

export function summarize(plan: Plan, corpus: readonly Fixture[], trials: readonly Measured[]): Result {
  const { provider, model, context, verify } = plan.subject;
  const fixtures = covered(corpus, plan);
  const scores = scoreApart(trials);
  const missed = shortfalls(scores.overall, plan.runs, plan.subset === undefined);
  const takes = trials.map(({ take }) => take);
  const latencies = takes.map(({ latency_ms }) => latency_ms).sort((a, b) => a - b);
  const percentile = (share: number) => latencies[Math.ceil(share * latencies.length) - 1] ?? 0;
  const usage = takes
    .flatMap(({ exchanges }) => exchanges)
    .reduce((sum, exchange) => ("reply" in exchange ? addUsage(sum, exchange.reply.usage) : sum), NO_USAGE);
  const cost = sumIfKnown(takes.map(({ cost_usd }) => cost_usd));
  return {
    date:
      takes
        .map(({ date }) => date)
        .sort()
        .at(-1) ?? "",
    provider,
    model,
    context,
    verify,
    prompt_hash: promptHash(),
    corpus_hash: corpusHash(fixtures),
    subset: plan.subset,
    fixtures: fixtures.length,
    runs: plan.runs,
    qualifies: missed.length === 0,
    shortfalls: missed,
    latency_ms: { median: percentile(0.5), p95: percentile(0.95) },
    per_review: {
      input_tokens: Math.round(usage.input_tokens / takes.length),
      output_tokens: Math.round(usage.output_tokens / takes.length),
      cost_usd: cost === undefined ? null : cost / takes.length,
    },
    ...scores,
  };
}

export function readResults(file: string): Result[] {
  return JSON.parse(readOptionalText(file) ?? "{}").results ?? [];
}

/** Replaces the result for the same model, fixtures, `--context` and `--verify`. */
export function saveResult(file: string, result: Result, corpus: readonly Fixture[]): void {
  const keyOf = ({ provider, model, context, verify, subset }: Result) =>
    JSON.stringify([provider, model, context, verify, subset]);
  const others = readResults(file).filter((earlier) => keyOf(earlier) !== keyOf(result));
  writeResults(file, markStale([...others, result], corpus));
}

/** The installed program has no corpus to compare a hash with, so the file has to say when fixtures have changed. */
export function markStale(results: readonly Result[], corpus: readonly Fixture[]): Result[] {
  return results.map(({ corpus_changed: _, ...result }) =>
    corpusHash(covered(corpus, result)) === result.corpus_hash ? result : { ...result, corpus_changed: true },
  );
}

export function writeResults(file: string, results: readonly Result[]): void {
  const rounded = (_: string, value: unknown) => (typeof value === "number" ? Number(value.toFixed(DECIMALS)) : value);
  writeFileAtomic(file, `${JSON.stringify({ version: FORMAT, results }, rounded, 2)}\n`);
}
