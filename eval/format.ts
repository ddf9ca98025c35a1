// Scores and results as text for a terminal.

import { maskSecrets } from "../src/leaks/scanner.ts";
import { dollars } from "../src/report/view.ts";
import { groupDigits, plural, printableLine } from "../src/support/text.ts";
import { LANGUAGES } from "./fixtures.ts";
import { countMatches } from "./match.ts";
import type { Mined } from "./mine.ts";
import type { Result } from "./results.ts";
import type { Rate, Score, Scores, Trial } from "./score.ts";

const HEADINGS = row("", undefined) + ["rate", "count".padEnd(9), "95% interval", "min to max"].join("   ");

export function formatResult(result: Result): string {
  const { provider, model, context, verify, subset, fixtures, runs, latency_ms, per_review } = result;
  const scope = subset ? `a subset of ${plural(fixtures, "fixture")}` : `all ${fixtures} fixtures`;
  const cost = per_review.cost_usd === null ? "cost unknown" : dollars(per_review.cost_usd);
  return [
    `${provider}/${model}${context ? ` with --context ${context}` : ""}${verify ? " with --verify" : ""}, ${scope}, ${plural(runs, "run")}`,
    `prompt ${result.prompt_hash}, corpus ${result.corpus_hash}`,
    "",
    formatScores(result),
    "",
    `A review: ${groupDigits(per_review.input_tokens)} tokens in, ${groupDigits(per_review.output_tokens)} out with thinking, ${cost}`,
    `Latency: median ${seconds(latency_ms.median)}, 95th percentile ${seconds(latency_ms.p95)}`,
    result.qualifies ? "Qualifies." : `Does not qualify: ${result.shortfalls.join("; ")}.`,
  ].join("\n");
}

export function formatScores({ overall, tuning, held_out }: Scores): string {
  const byLanguage = LANGUAGES.map((name) => row(`  ${name}`, overall.recall_by_language[name]));
  return [
    HEADINGS,
    ...section("All", overall, byLanguage),
    ...section("Open to tuning", tuning),
    ...section("Held out", held_out),
  ].join("\n");
}

export function formatMinedScore(score: Score): string {
  return [
    HEADINGS,
    ...section("All", score),
    "",
    "These rates are a proxy. A regression counts as found when a finding lies on or near lines that its fix changed,",
    "and a commit counts as clean when no later commit mentions it. Read the findings before you trust either.",
  ].join("\n");
}

export function formatMined({ cases, leftOut }: Mined): string {
  const regressions = cases.filter(({ clean }) => !clean).length;
  const rows = cases.map(({ name, commit, fixes }) => {
    const label = fixes.length > 0 ? `fixed by ${fixes.map(({ id }) => id.slice(0, 10)).join(", ")}` : "presumed clean";
    return printableLine(`${name}  ${label.padEnd(19)}  ${maskSecrets(commit.message.split("\n", 1).join())}`);
  });
  const unscored = leftOut > 0 ? ` Left out: ${plural(leftOut, "regression")} too large, or fixed in other files.` : "";
  return [
    ...rows,
    `${plural(regressions, "regression")} and ${plural(cases.length - regressions, "presumed-clean commit")}.${unscored}`,
  ].join("\n");
}

function section(title: string, score: Score, byLanguage: readonly string[] = []): string[] {
  const { reviews, errors, degraded, retries } = score;
  if (reviews === 0) return [`${title}: no reviews`];
  return [
    `${title}: ${plural(reviews, "review")}, ${plural(errors, "error")}, ${degraded} degraded, ${plural(retries, "retry", "retries")}`,
    row("recall", score.recall),
    ...byLanguage,
    row("false alarms", score.false_alarms),
    row("  or failed", score.not_cleared),
    row("false blocks", score.false_blocks ?? null),
    row("precision", score.precision),
  ];
}

function row(label: string, rate: Rate | null | undefined): string {
  const head = `  ${label.padEnd(16)}`;
  if (!rate) return rate === null ? `${head}-` : head;
  const range = (from: number, to: number) => `${from.toFixed(2)} to ${to.toFixed(2)}`;
  const count = `${rate.hits}/${rate.of}`.padEnd(9);
  return head + [rate.value.toFixed(2), count, range(rate.low, rate.high), range(rate.min, rate.max)].join("   ");
}

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

/** A held-out fixture shows no verdict, so that watching a run cannot tune the prompt to it. */
export function formatTrial({ fixture, outcome }: Trial): string {
  if (outcome.kind === "error") return printableLine(`error: ${outcome.message}`);
  if (outcome.kind === "degraded") return `degraded (${outcome.reason})`;
  if (fixture.held_out) return "held out";
  const found = `${countMatches(fixture.expected, outcome.findings)} of ${plural(fixture.expected.length, "bug")}`;
  return `${fixture.clean ? "clean" : found}, ${plural(outcome.findings.length, "finding")}`;
}
