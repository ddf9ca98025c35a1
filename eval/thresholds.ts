// What a model must reach to be a default. Set before measuring, in adr/0031; nothing overrides them.
import { LANGUAGES } from "./fixtures.ts";
import type { Score } from "./score.ts";

const MIN_RECALL = 0.9;
const MAX_FALSE_ALARMS = 0.1;
const MIN_RECALL_IN_EVERY_LANGUAGE = 0.7;
const MIN_RUNS = 3;

/** Why a measurement does not qualify. Empty when it does. */
export function shortfalls(score: Score, runs: number, isWholeCorpus: boolean): string[] {
  const weak = LANGUAGES.filter((name) => (score.recall_by_language[name]?.value ?? 0) < MIN_RECALL_IN_EVERY_LANGUAGE);
  const checks: [holds: boolean, shortfall: string][] = [
    [isWholeCorpus, "only a subset of the corpus"],
    [runs >= MIN_RUNS, `fewer than ${MIN_RUNS} runs`],
    [(score.recall?.value ?? 0) >= MIN_RECALL, `recall below ${MIN_RECALL}`],
    [
      (score.not_cleared?.value ?? 1) <= MAX_FALSE_ALARMS,
      `false alarms, with failed reviews, above ${MAX_FALSE_ALARMS}`,
    ],
    [weak.length === 0, `recall below ${MIN_RECALL_IN_EVERY_LANGUAGE} in ${weak.join(", ")}`],
  ];
  return checks.filter(([holds]) => !holds).map(([, shortfall]) => shortfall);
}
