import path from "node:path";
import { expect, test } from "vitest";
import { execute } from "../../eval/execute.ts";
import { loadFixture } from "../../eval/fixtures.ts";
import { prove } from "../../eval/prove.ts";
import { newRepo } from "../support/sandbox.ts";

const witness = { command: ["node", "witness.cjs"] as [string, string], fails_with: "wrong sum" };
const common = { language: "javascript", pair: "js-sum", held_out: false, traits: [], description: "Adds." };
const bug = { file: "sum.cjs", line: 1, severity: "high", rule_id: "correctness.logic-error", description: "Off." };

function writePair(buggy: string, twin: string) {
  const repo = newRepo();
  repo.write({
    "js-sum/fixture.json": JSON.stringify({ ...common, clean: false, expected: [bug], witness }),
    "js-sum/after/sum.cjs": `module.exports = ${buggy};`,
    "js-sum/witness/witness.cjs": 'if (require("./sum.cjs") !== 2) throw new Error("wrong sum");',
    "js-sum-clean/fixture.json": JSON.stringify({ ...common, clean: true }),
    "js-sum-clean/after/sum.cjs": `module.exports = ${twin};`,
  });
  return repo;
}

test.each([
  ["fails only on the bug", "3", "2", { proved: true }],
  ["passes on the bug", "2", "2", { proved: false, reason: "the buggy version passed" }],
  ["fails for another reason", "(", "2", { proved: false, reason: 'the buggy version failed without "wrong sum"' }],
  ["fails on the twin too", "3", "4", { proved: false, reason: "the twin failed" }],
])("a witness that %s", async (_, buggy, twin, proof) => {
  const { dir } = writePair(buggy, twin);
  expect(await prove({ ...loadFixture(path.join(dir, "js-sum")), witness }, dir)).toMatchObject(proof);
});

test("a program that hangs is stopped, and does not count as failing", async () => {
  const options = { cwd: ".", env: process.env, timeout: 50 };
  expect(await execute(["node", "-e", "setInterval(() => {}, 1000)"], options)).toMatchObject({ ending: "timed out" });
});

test("a fixture with an unknown rule is refused, naming the file and the key", () => {
  const repo = writePair("3", "2");
  const expected = [{ ...bug, rule_id: "made.up" }];
  repo.write({ "js-sum/fixture.json": JSON.stringify({ ...common, clean: false, expected }) });
  expect(() => loadFixture(path.join(repo.dir, "js-sum"))).toThrow(/fixture\.json.*expected\[0\]\.rule_id/s);
});
