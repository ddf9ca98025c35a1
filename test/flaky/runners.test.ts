// Runners that the suite does not install, from recorded output. real-runners.test.ts starts the others.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readOutcome } from "../../src/rerun/runners.ts";
import { PROJECT } from "../support/sandbox.ts";
import { documentedYaml } from "./manual.ts";

const OUTPUTS = path.join(PROJECT, "fixtures/flaky/outputs");
const commands = parse(documentedYaml[1]);

describe.each(fs.readdirSync(OUTPUTS))("%s", (file) => {
  const { runner, runs } = parse(fs.readFileSync(path.join(OUTPUTS, file), "utf8"));

  test.each(Object.keys(runs))("%s", (situation) => {
    const { status, output } = runs[situation];
    const expected = situation === "passed" || situation === "failed" ? situation : "no test ran";
    expect(readOutcome(commands[runner], status, output)).toBe(expected);
    expect(readOutcome(commands[runner], status, `\x1b[1m${output.replaceAll("\n", "\x1b[0m\r\n")}`)).toBe(expected);
    // Behind a script, a runner that crashes before it prints its name cannot be told from a failing test.
    if (situation !== "unloadable") expect(readOutcome(["npm", "test"], status, output)).toBe(expected);
  });
});

test.each([
  ["a result from Go's cache", ["go", "test"], 0, "ok  \tshop\t(cached)\n"],
  ["a Go filter that matches nothing", ["go", "test", "./..."], 0, "ok  \tshop\t0.009s [no tests to run]\n"],
  ["a runner that is not installed", ["python3", "-m", "pytest"], 1, "python3: No module named pytest\n"],
  ["a script that package.json lacks", ["npm", "test"], 1, 'npm error Missing script: "test"\n'],
  ["Maven told to skip tests", ["./mvnw"], 0, "[INFO] Scanning for projects...\n[INFO] Tests are skipped.\n"],
])("%s is no run", (_, command, status, output) => {
  expect(readOutcome(command, status, output)).toBe("no test ran");
});

test("Maven may pass in silence, and an unknown runner is taken at its status", () => {
  expect(readOutcome(["mvn", "-q", "test"], 0, "")).toBe("passed");
  expect([0, 1, 127].map((status) => readOutcome(["./check"], status, ""))).toEqual([
    "passed",
    "failed",
    "no test ran",
  ]);
});
