import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findFlaky } from "../../src/flaky/find-flaky.ts";
import { isTestFile } from "../../src/flaky/test-files.ts";
import { PROJECT } from "../support/sandbox.ts";
import { findAllNew, marksIn } from "./marked.ts";

const SAMPLES = path.join(PROJECT, "fixtures/flaky/hazards");
const samples = fs.readdirSync(SAMPLES).map((name) => [name, fs.readFileSync(path.join(SAMPLES, name), "utf8")]);

describe.each(samples)("%s", (name, content) => {
  const forms = { "as written": content, "with CRLF and a BOM": `\ufeff${content.replaceAll("\n", "\r\n")}` };

  test.each(Object.entries(forms))("has a finding on each marked line and no other, %s", async (_, text) => {
    const findings = await findAllNew(name, text);
    const kindOf = (title: string) => /wait|randomness|clock|selector|mocks/.exec(title)?.[0];
    expect(findings.map(({ line, title }) => [line, kindOf(title)])).toEqual(marksIn(content));
    for (const { title, severity } of findings) expect(severity).toBe(kindOf(title) === "wait" ? "medium" : "low");
  });

  test("with any part cut out, still gives findings only on its lines", async () => {
    const offset = fc.nat(content.length);
    const property = fc.asyncProperty(offset, offset, async (from, to) => {
      const cut = content.slice(0, from) + content.slice(to);
      for (const { line, snippet } of await findAllNew(name, cut)) expect(snippet).toBe(cut.split("\n")[line - 1]);
    });
    await fc.assert(property, { seed: 6, numRuns: 15 });
  });
});

test("only added lines count", async () => {
  const content = "def test_a():\n    time.sleep(1)\n    time.sleep(2)\n";
  const findings = await findFlaky({ path: "test_a.py", content, addedLines: new Set([3]) });
  expect(findings).toMatchObject([
    { line: 3, rule_id: "test.flaky", snippet: "    time.sleep(2)", language: "python" },
  ]);
  expect(findings[0].description).toContain("inferred");
});

test("a mock added above five others is the one reported", async () => {
  const content = `def test_a():\n${"    Mock()\n".repeat(6)}`;
  expect(await findFlaky({ path: "test_a.py", content, addedLines: new Set([2]) })).toMatchObject([{ line: 2 }]);
  expect(await findFlaky({ path: "test_a.py", content, addedLines: new Set([1]) })).toEqual([]);
});

test("a seeded generator may take the module's name", async () => {
  expect(await findAllNew("test_a.py", "def test_a():\n    random = Random(1)\n    random.choice(a)\n")).toEqual([]);
});

test("a fingerprint survives a move, and text of any script keeps lines right", async () => {
  const [before] = await findAllNew("test_a.py", "def test_a():\n    time.sleep(1)\n");
  const [after] = await findAllNew("test_a.py", "# 日本語 🎉\ndef test_a():\n    x = '🎉'; \n    time.sleep(1)\n");
  expect(after).toMatchObject({ line: 4, fingerprint: before.fingerprint });
});

test("a file past the limit is passed over, with a notice", async () => {
  const notices: string[] = [];
  const file = { path: "a.test.js", content: "Math.random();\n".repeat(150_000), addedLines: new Set([1]) };
  expect(await findFlaky(file, (message) => notices.push(message))).toEqual([]);
  expect(notices).toEqual([expect.stringContaining("larger than 2 MiB")]);
});

test("code nested past the limit is not read, and the rest is", async () => {
  const deep = `${"f(".repeat(20_000)}Math.random()${")".repeat(20_000)};\nMath.random();\n`;
  expect(await findAllNew("a.test.js", deep)).toMatchObject([{ line: 2 }]);
});

test.each([
  "pkg/a_test.go",
  "src/a.test.tsx",
  "src/a.spec.mjs",
  "src/__tests__/a.js",
  "test/a.js",
  "cypress/e2e/login.cy.ts",
  "test_a.py",
  "app/tests.py",
  "a_test.py",
  "core/src/test/java/Helper.java",
  "OrderIT.java",
  "tests/Unit/OrderTest.php",
])("%s is a test file", (file) => expect(isTestFile(file)).toBe(true));

test.each([
  "test/helper.go",
  "src/latest.ts",
  "src/contest/a.js",
  "test/types.d.ts",
  "test/data.json",
  "testing.py",
  "src/main/java/Latest.java",
  "src/main/java/AUDIT.java",
  "src/Contest.php",
  "vendor/x/tests/ATest.php",
  "pkg/testdata/a_test.go",
])("%s is not", (file) => expect(isTestFile(file)).toBe(false));
