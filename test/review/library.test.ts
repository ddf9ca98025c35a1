// The library as another project meets it: by its package name, with nothing else installed.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { type Place, PROJECT, Sandbox } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { bugAt, stagedBug } from "./support.ts";

function install(place: Place) {
  const copy = (name: string) =>
    fs.cpSync(path.join(PROJECT, name), place.path(`node_modules/commitbrief/${name}`), { recursive: true });
  for (const name of ["package.json", "dist"]) copy(name);
}

const USE = `
  review().then(async ({ findings }) => console.log(JSON.stringify({
    lines: findings.map(({ line }) => line),
    passed: evaluatePolicy(findings, { thresholds: { high: 0 } }).passed,
    secrets: scanText(process.env.SAMPLE).length,
    smuggled: await review({ testRunner() {} }).catch((error) => error.message),
  })));`;

test.for([
  ["use.mjs", 'import { evaluatePolicy, review, scanText } from "commitbrief";'],
  ["use.cjs", 'const { evaluatePolicy, review, scanText } = require("commitbrief");'],
])("%s reviews, scans and judges, and cannot pass a test runner", async ([name, header]) => {
  const { repo } = await stagedBug(bugAt());
  install(repo);
  repo.write({ [name]: header + USE });
  const { stdout, stderr } = await repo.runAsync(process.execPath, [name], { env: { SAMPLE: leakLine() } });
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual({
    lines: [11],
    passed: false,
    secrets: 1,
    smuggled: 'review() has no option "testRunner".',
  });
});

test("its types check from ES modules and CommonJS, with no other package", () => {
  const { root } = new Sandbox();
  install(root);
  const source = `import { type Report, review, scanText } from "commitbrief";
    export const report: Promise<Report> = review({ scope: ["HEAD~1"], paths: { dirs: ["src"] } });
    // @ts-expect-error: a severity is not just any text
    export const severity: "bad" = scanText("")[0].severity;`;
  const compilerOptions = { module: "node16", strict: true, noEmit: true, types: [] };
  root.write({ "a.mts": source, "b.cts": source, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  const { status, output } = root.run(process.execPath, [path.join(PROJECT, "node_modules/typescript/bin/tsc")]);
  expect(status, output).toBe(0);
});
