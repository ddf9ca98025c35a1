// From reviews of fixtures to rates. Pure.
import { failsOn, isAtLeast } from "../src/findings/severity.ts";
import { LANGUAGES, type Language } from "./fixtures.ts";
import { type Bug, countMatches, type Reported } from "./match.ts";

export type Reviewed =
  | { kind: "complete"; findings: readonly Reported[] }
  | { kind: "degraded"; reason: string }
  | { kind: "error"; message: string };

/** A change, with what a review of it should find. It comes from the corpus, or from a repository's history. */
export interface Labelled {
  readonly name: string;
  readonly clean: boolean;
  readonly expected: readonly Bug[];
  readonly language?: Language;
  readonly held_out?: boolean;
}

/** One review of one change. */
export interface Trial {
  fixture: Labelled;
  run: number;
  outcome: Reviewed;
  retries: number;
}

export interface Rate {
  value: number;
  hits: number;
  of: number;
  /** The 95% interval. */
  low: number;
  high: number;
  /** Over the runs. */
  min: number;
  max: number;
}

/** A rate is null when there was nothing to count it over. */
export interface Score {
  reviews: number;
  errors: number;
  degraded: number;
  retries: number;
  /** Of all bugs. A review that failed finds none. */
  recall: Rate | null;
  /** Of the clean changes whose review completed. */
  false_alarms: Rate | null;
  /** Of all clean changes: those with an alarm, and those whose review failed. */
  not_cleared: Rate | null;
  /** Of the same: those with a finding of `high` or above, which the policy that `init` writes would block. */
  false_blocks?: Rate | null;
  /** Of the findings of `low` or above. */
  precision: Rate | null;
  recall_by_language: Record<Language, Rate | null>;
}

export type Scores = Record<"overall" | "tuning" | "held_out", Score>;

type Count = [hits: number, of: number];

const Z_95 = 1.96;

const alarmsIn = ({ outcome }: Trial) =>
  outcome.kind === "complete" ? outcome.findings.filter(({ severity }) => isAtLeast(severity, "low")) : [];
const matchesIn = (trial: Trial) => countMatches(trial.fixture.expected, alarmsIn(trial));
const isComplete = ({ outcome }: Trial) => outcome.kind === "complete";
const hasAlarm = (trial: Trial) => alarmsIn(trial).length > 0;

export function scoreApart(trials: readonly Trial[]): Scores {
  return {
    overall: score(trials),
    tuning: score(trials.filter(({ fixture }) => !fixture.held_out)),
    held_out: score(trials.filter(({ fixture }) => fixture.held_out)),
  };
}

export function score(trials: readonly Trial[]): Score {
  const clean = trials.filter(({ fixture }) => fixture.clean);
  const recallOf = (some: readonly Trial[]) => rate(some, (trial) => [matchesIn(trial), trial.fixture.expected.length]);
  const byLanguage = LANGUAGES.map((name) => [
    name,
    recallOf(trials.filter(({ fixture }) => fixture.language === name)),
  ]);
  return {
    reviews: trials.length,
    errors: trials.filter(({ outcome }) => outcome.kind === "error").length,
    degraded: trials.filter(({ outcome }) => outcome.kind === "degraded").length,
    retries: trials.reduce((sum, { retries }) => sum + retries, 0),
    recall: recallOf(trials),
    false_alarms: rate(clean.filter(isComplete), (trial) => [Number(hasAlarm(trial)), 1]),
    false_blocks: rate(clean.filter(isComplete), (trial) => [Number(failsOn(alarmsIn(trial), "high")), 1]),
    not_cleared: rate(clean, (trial) => [Number(hasAlarm(trial) || !isComplete(trial)), 1]),
    precision: rate(trials, (trial) => [matchesIn(trial), alarmsIn(trial).length]),
    recall_by_language: Object.fromEntries(byLanguage),
  };
}

function rate(trials: readonly Trial[], count: (trial: Trial) => Count): Rate | null {
  const total = (some: readonly Trial[]) => some.map(count).reduce<Count>((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
  const [hits, of] = total(trials);
  if (of === 0) return null;
  const byRun = [...new Set(trials.map(({ run }) => run))]
    .map((number) => total(trials.filter(({ run }) => run === number)))
    .filter(([, outOf]) => outOf > 0)
    .map(([found, outOf]) => found / outOf);
  // More runs of the same fixtures say little about other code, so the sample is the size of one run.
  const [low, high] = wilson(hits / of, of / byRun.length);
  return { value: hits / of, hits, of, low, high, min: Math.min(...byRun), max: Math.max(...byRun) };
}

/** Wilson's score interval, which stays sensible at 0, at 1 and for small samples. */
export function wilson(share: number, sample: number): [number, number] {
  const pull = Z_95 ** 2 / sample;
  const centre = (share + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}
