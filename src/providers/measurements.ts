// What `npm run eval` has measured of each model, for people who are choosing one. See docs/eval.md.
import recorded from "../../eval/results.json";
import { plural } from "../support/text.ts";
import type { Model } from "./provider.ts";

/** The part of an entry of eval/results.json that the program shows. */
export interface Measurement {
  date: string;
  provider: string;
  model: string;
  /** Absent for the default. */
  context?: string;
  verify: boolean;
  prompt_hash: string;
  /** Set once the fixtures that it covers have been edited. */
  corpus_changed?: boolean;
  /** The patterns that chose the fixtures. Absent for the whole corpus. */
  subset?: string[];
  fixtures: number;
  runs: number;
  qualifies: boolean;
  overall: {
    recall: { value: number } | null;
    false_alarms: { value: number } | null;
    reviews: number;
    errors: number;
    degraded: number;
  };
}

/** The broadest measurement of a plain review that still describes this prompt and corpus. */
export function findMeasurement(
  { provider, model }: Model,
  promptHash: string,
  all: readonly Measurement[] = recorded.results,
): Measurement | undefined {
  return all
    .filter((entry) => entry.provider === provider && untagged(entry.model) === untagged(model))
    .filter((entry) => entry.prompt_hash === promptHash && !entry.corpus_changed && !entry.verify && !entry.context)
    .toSorted((a, b) => b.fixtures - a.fixtures || b.runs - a.runs)[0];
}

/** To Ollama, a name with no tag means `:latest`. */
function untagged(model: string): string {
  return model.replace(/:latest$/, "");
}

export function describeMeasurement(measurement: Measurement | undefined): string {
  if (!measurement) return "not measured";
  const { overall, subset, fixtures, runs, qualifies, date } = measurement;
  const failed = overall.errors + overall.degraded;
  const figures = [
    `recall ${overall.recall?.value.toFixed(2) ?? "unknown"}`,
    `false alarms ${overall.false_alarms?.value.toFixed(2) ?? "unknown"}`,
    ...(failed > 0 ? [`${failed} of ${overall.reviews} reviews failed`] : []),
  ];
  const basis = subset ? `a subset of ${plural(fixtures, "fixture")}` : qualifies ? "qualifies" : "does not qualify";
  return `${figures.join(", ")} (${basis}, ${plural(runs, "run")}, ${date})`;
}
