import { describe, expect, test } from "vitest";
import { defaultConfig } from "../../src/config/config.ts";
import { codeFingerprint } from "../../src/findings/fingerprint.ts";
import { readBaseline, updateBaseline } from "../../src/policy/baseline.ts";
import { loadExceptions } from "../../src/policy/exceptions.ts";
import { findIgnoreComment } from "../../src/policy/ignore-comments.ts";
import { aFinding } from "../support/findings.ts";
import { newRepo } from "../support/sandbox.ts";

test.for([
  ["run(); // commitbrief-ignore: checked by the caller", true],
  ["# CommitBrief-Ignore: it's fine\r", true],
  ["<!-- commitbrief-ignore -->", true],
  [" * commitbrief-ignore: in a block comment", true],
  ["REM commitbrief-ignore: batch", true],
  ["x = 1 -- it's known; commitbrief-ignore: sql", true],
  ["// commitbrief-ignore[HIGH]: this severity", true],
  ["// commitbrief-ignore[low, correctness.*]: either", true],
  ["// commitbrief-ignore[correctness.logic-error]: this rule", true],
  ["// commitbrief-ignore[low]: another severity", false],
  ["// commitbrief-ignore[sec.xss]: another rule", false],
  ["// commitbrief-ignore[]: nothing", false],
  ["// commitbrief-ignore[high: unclosed", false],
  ["// see the commitbrief-ignore comments", false],
  ['run(); const text = "commitbrief-ignore: in a string";', false],
] as const)("%j excuses: %s", ([line, excused]) => {
  expect(findIgnoreComment(aFinding(), undefined, line) !== undefined).toBe(excused);
});

test("a comment covers its own line and the next in its own file, and what is left meets the baseline", async () => {
  const repo = newRepo();
  updateBaseline(repo.dir, [aFinding({ fingerprint: "known" })]);
  const linesOf = (file: string) => (file === "app.js" ? ["", "// commitbrief-ignore: why"] : []);
  const kept = [aFinding({ line: 1 }), aFinding({ line: 4 }), aFinding({ file: "other.js", line: 2 })];
  const dropped = [aFinding({ line: 2 }), aFinding({ line: 3 }), aFinding({ line: 9, fingerprint: "known" })];
  const exceptions = await loadExceptions(await repo.open(), defaultConfig());
  expect(
    exceptions.apply([...kept, ...dropped], (finding) => ({ finding, lines: linesOf(finding.file) })),
  ).toMatchObject({
    standing: kept,
    excused: [{ by: "comment", reason: "why" }, { by: "comment", reason: "why" }, { by: "baseline" }],
  });
});

test("a fingerprint survives indentation, and changes with the code", () => {
  const of = (code: string) => codeFingerprint("app.js", "sec.xss", code);
  expect(of("\t\tsend(a, b);\r")).toBe(of("send(a,b);"));
  expect(of("send(a, c);")).not.toBe(of("send(a, b);"));
});

describe("the baseline", () => {
  const FILE = ".commitbrief/baseline.json";

  test("grows, and stays out of git", () => {
    const repo = newRepo();
    expect(updateBaseline(repo.dir, [aFinding({ fingerprint: "a" })])).toBe(1);
    expect(updateBaseline(repo.dir, [aFinding({ fingerprint: "a" }), aFinding({ fingerprint: "b" })])).toBe(1);
    expect(readBaseline(repo.dir)).toMatchObject([{ fingerprint: "a" }, { fingerprint: "b" }]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("opens with a byte order mark and CRLF", () => {
    const repo = newRepo();
    repo.write({ [FILE]: '\ufeff{"version":1,\r\n"findings":[{"fingerprint":"a"}]}\r\n' });
    expect(readBaseline(repo.dir)).toEqual([{ fingerprint: "a" }]);
  });

  test.for(['{"version":1,"findings":[', '{"version":2,"findings":[]}', '{"findings":[1]}', "[]"])(
    "that reads %j is refused, and not overwritten",
    (content) => {
      const repo = newRepo();
      repo.write({ [FILE]: content });
      expect(() => updateBaseline(repo.dir, [aFinding()])).toThrow(/Cannot read .commitbrief\/baseline.json/);
      expect(repo.read(FILE)).toBe(content);
    },
  );
});
