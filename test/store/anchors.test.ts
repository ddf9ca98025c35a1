import fc from "fast-check";
import { expect, test } from "vitest";
import { codeOf } from "../../src/store/anchors.ts";
import { follow, track } from "../../src/store/stored-finding.ts";
import { aFinding } from "../support/findings.ts";

const lines = (count: number, name: string) => Array.from({ length: count }, (_, index) => `${name}(${index});`);
const [TOP, ABOVE, BELOW, BOTTOM] = [lines(10, "top"), lines(5, "above"), lines(5, "below"), lines(10, "bottom")];
const BUG = "  run(input);";
const BLOCK = [...ABOVE, BUG, ...BELOW];
const FILE = [...TOP, ...BLOCK, ...BOTTOM];

function followed(before: string[], fields: object, after: string[] | undefined) {
  const finding = aFinding(fields);
  const position = follow(finding, track(finding, codeOf(before)), after && codeOf(after));
  return position ? `${position.state} ${position.line}` : "gone";
}

test.for([
  ["lines added far above", ["new();", ...FILE], "applies 17"],
  ["an edit just past its surroundings", FILE.with(9, "new();").with(21, "new();"), "applies 16"],
  ["blank lines beside it", FILE.toSpliced(15, 1, "", BUG, " \t"), "applies 17"],
  ["other line endings", FILE.map((line) => `${line}\r`), "applies 16"],
  ["a move with its surroundings", [...BOTTOM, ...TOP, ...BLOCK], "applies 26"],
  ["a copy above it", [...BLOCK, ...FILE], /applies (6|27)/],
  ["a line added beside it", FILE.toSpliced(15, 0, "check();"), "stale 17"],
  ["an edit at the edge of its surroundings", FILE.with(20, "new();"), "stale 16"],
  ["a new indentation", FILE.with(15, BUG.trim()), "gone"],
  ["its removal", FILE.toSpliced(15, 1), "gone"],
  ["the file's deletion", undefined, "gone"],
] as const)("a finding after %s", ([, after, expected]) => {
  expect(followed(FILE, { line: 16 }, after)).toMatch(expected);
});

test("of two copies of the same code, only the fix of the reported one counts", () => {
  const twice = [...TOP, ...BLOCK, ...BOTTOM, ...lines(40, "between"), ...BLOCK];
  const [first, second] = [twice.indexOf(BUG), twice.lastIndexOf(BUG)];
  expect(followed(twice, { line: first + 1 }, twice.with(second, "fixed();"))).toBe(`applies ${first + 1}`);
  expect(followed(twice, { line: first + 1 }, twice.with(first, "fixed();"))).toBe("gone");
  expect(followed(twice, { line: second + 1 }, ["new();", ...twice])).toBe(`applies ${second + 2}`);
});

const WITHOUT = FILE.toSpliced(15, 1);

test.for([
  ["an edit two lines away", WITHOUT.with(13, "new();"), "applies 16"],
  ["the file's deletion", undefined, "applies 16"],
  ["other code in its place", WITHOUT.toSpliced(15, 0, "runSafely(input);"), "stale 16"],
  ["its return", FILE, "gone"],
  ["its return elsewhere", [BUG, ...WITHOUT], "gone"],
] as const)("a finding about removed code after %s", ([, after, expected]) => {
  expect(followed(WITHOUT, { line: 16, snippet: `- ${BUG}` }, after)).toBe(expected);
});

test("an item of a YAML list is not taken for removed code", () => {
  const list = ["steps:", "- run: make", "- run: test"];
  expect(followed(list, { line: 2, snippet: "- run: make" }, list.with(1, "- run: build"))).toBe("gone");
});

test("in any file, however repetitive, a finding is found where it is, and not after its line has changed", () => {
  const file = fc.array(fc.constantFrom("a", "b", "}", "  }", ""), { minLength: 1, maxLength: 120, size: "max" });
  fc.assert(
    fc.property(file, fc.nat(), (before, pick) => {
      const index = pick % before.length;
      fc.pre(before[index] !== "");
      expect(followed(before, { line: index + 1 }, before)).toBe(`applies ${index + 1}`);
      expect(followed(before, { line: index + 1 }, ["", ...before])).toBe(`applies ${index + 2}`);
      expect(followed(before, { line: index + 1 }, before.with(index, "fixed"))).toBe("gone");
    }),
    { seed: 1, numRuns: 500 },
  );
});
