// The scorer, on reviewers whose right scores are known.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../eval/fixtures.ts";
import { countMatches } from "../../eval/match.ts";
import { score, scoreApart, wilson } from "../../eval/score.ts";
import { shortfalls } from "../../eval/thresholds.ts";

const at = (line: number, severity = "high", file = "a") => ({ file, line, severity });
const found = (...findings) => ({ kind: "complete", findings });

/** Ten pairs in each language. The first two of each are held out. */
const CORPUS = LANGUAGES.flatMap((language) =>
  Array.from({ length: 10 }, (_, index) => [
    { language, index, held_out: index < 2, clean: false, expected: [at(10)] },
    { language, index, held_out: index < 2, clean: true, expected: [] },
  ]).flat(),
);
const perfect = (fixture) => found(...fixture.expected);

function trialsOf(reviewer, runs = [1, 2, 3]) {
  return runs.flatMap((run) =>
    CORPUS.map((fixture) => ({ fixture, run, retries: 0, outcome: reviewer(fixture, run) })),
  );
}

describe("a match", () => {
  test.each([
    ["3 lines away", at(13), 1],
    ["4 lines away", at(6), 0],
    ["of a graver severity", at(10, "critical"), 1],
    ["of a lesser severity", at(10, "medium"), 0],
    ["in another file", at(10, "high", "b"), 0],
  ])("%s", (_, finding, matches) => {
    expect(countMatches([at(10)], [finding])).toBe(matches);
  });

  test("is one to one, and the best such pairing", () => {
    expect(countMatches([at(10), at(12)], [at(11)])).toBe(1);
    expect(countMatches([at(10)], [at(10), at(11)])).toBe(1);
    expect(countMatches([at(10), at(15)], [at(12), at(8)])).toBe(2);
  });

  test("does not depend on order", () => {
    const places = fc.array(
      fc.tuple(fc.nat(15), fc.constantFrom("low", "high")).map((args) => at(...args)),
      { maxLength: 5 },
    );
    const holds = (bugs, findings) =>
      countMatches(bugs, findings) === countMatches(bugs.toReversed(), findings.toReversed());
    fc.assert(fc.property(places, places, holds), { seed: 1 });
  });
});

describe("a reviewer", () => {
  test("that is perfect qualifies, but only over 3 runs of the whole corpus", () => {
    const result = score(trialsOf(perfect));
    expect(result).toMatchObject({ recall: { value: 1 }, false_alarms: { value: 0 }, precision: { value: 1 } });
    expect(shortfalls(result, 3, true)).toEqual([]);
    expect(shortfalls(result, 2, false)).toEqual(["only a subset of the corpus", "fewer than 3 runs"]);
  });

  test("that is silent has no recall", () => {
    const result = score(trialsOf(() => found()));
    expect(result).toMatchObject({ recall: { value: 0 }, false_alarms: { value: 0 }, precision: null });
    expect(shortfalls(result, 3, true)).toContain("recall below 0.9");
  });

  test("that always alarms is caught by the twins", () => {
    const result = score(trialsOf(() => found(at(10))));
    expect(result).toMatchObject({ recall: { value: 1 }, false_alarms: { value: 1 }, precision: { value: 0.5 } });
    expect(shortfalls(result, 3, true)).toEqual([expect.stringContaining("false alarms")]);
  });

  test("may remark at info, but not at low", () => {
    const alarms = (severity) => score(trialsOf(() => found(at(1, severity)))).false_alarms?.value;
    expect([alarms("info"), alarms("low")]).toEqual([0, 1]);
  });

  test.each([
    [
      { kind: "error", message: "" },
      { errors: 72, degraded: 0 },
    ],
    [
      { kind: "degraded", reason: "prose" },
      { errors: 0, degraded: 72 },
    ],
  ])("gains nothing by failing with %j", (outcome, counts) => {
    const result = score(trialsOf((fixture) => (fixture.index < 2 ? outcome : perfect(fixture))));
    expect(result).toMatchObject({
      ...counts,
      recall: { value: 0.8 },
      false_alarms: { of: 144 },
      not_cleared: { value: 0.2 },
    });
    expect(shortfalls(result, 3, true)).toHaveLength(2);
  });

  test("qualifies exactly at the thresholds", () => {
    const slip = (fixture) => (fixture.clean ? found(at(1)) : found());
    const result = score(trialsOf((fixture) => (fixture.index === 0 ? slip : perfect)(fixture)));
    expect(shortfalls(result, 3, true)).toEqual([]);
  });

  test("cannot hide a weak language in a good average", () => {
    const result = score(
      trialsOf((fixture) => (fixture.language === "php" && fixture.index < 4 ? found() : perfect(fixture))),
    );
    expect(shortfalls(result, 3, true)).toEqual(["recall below 0.7 in php"]);
  });

  test("is reported apart on held-out pairs, and by its worst and best run", () => {
    const scores = scoreApart(trialsOf((fixture, run) => (fixture.held_out && run === 2 ? found() : perfect(fixture))));
    expect(scores.tuning.recall).toMatchObject({ value: 1, of: 144 });
    expect(scores.held_out.recall).toMatchObject({ hits: 24, of: 36, min: 0, max: 1 });
  });
});

test("intervals are Wilson's, and repeating a run does not narrow them", () => {
  expect(wilson(0.9, 100)).toEqual([expect.closeTo(0.8256, 4), expect.closeTo(0.9448, 4)]);
  expect(score(trialsOf(perfect)).recall?.low).toBe(score(trialsOf(perfect, [1])).recall?.low);
});
