// The commands in docs/flaky-tests.md, through the built program and the real runners.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, type TestContext, test } from "vitest";
import { newRepo, PROJECT } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";
import { documentedYaml } from "./manual.ts";

const [documented] = documentedYaml;

const RUNNERS = [
  { name: "go", program: "go", file: "cart/cart_test.go", broken: "var _ = undefined" },
  { name: "vitest", program: "npx", file: "cart.test.ts", broken: 'import "./absent.ts";' },
  { name: "pytest", program: "pytest", file: "tests/test_cart.py", broken: "import absent" },
  { name: "maven", program: "mvn", file: "src/test/java/shop/CartTest.java", broken: "class B extends Absent {}" },
  { name: "phpunit", program: "phpunit", file: "tests/CartTest.php", broken: "absent();" },
];

function stagedProject(context: TestContext, { name, program }: (typeof RUNNERS)[number]) {
  needPrograms(context, program);
  const repo = newRepo();
  fs.cpSync(path.join(PROJECT, "fixtures/flaky/runners", name), repo.dir, { recursive: true });
  repo.git("add", ".");
  fs.symlinkSync(path.join(PROJECT, "node_modules"), repo.path("node_modules"));
  // The toolchains keep their caches under the real home, and Maven's runs end before its optimiser would pay.
  const env = {
    HOME: process.env.HOME,
    COMMITBRIEF_CONFIG: repo.box.home.path("config.yml"),
    GOFLAGS: "-trimpath",
    MAVEN_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    // Java takes the home from the account, which may have none, and not from HOME.
    JAVA_TOOL_OPTIONS: `-Duser.home="${os.homedir()}"`,
  };
  const review = async (config: string) => {
    repo.box.home.write({ "config.yml": config });
    const ran = await repo.cli(["review", "--provider", "none", "--json", "--sandbox-rerun=2"], { env });
    expect(ran.status, ran.output).toBe(0);
    const findings = JSON.parse(ran.stdout).findings.toSorted((a, b) => a.line - b.line);
    return { findings, stderr: ran.stderr };
  };
  return { repo, review };
}

describe.each(RUNNERS)("$name", (runner) => {
  test("gives each test its verdict, and runs that test alone", { timeout: 300_000 }, async (context) => {
    const { repo, review } = stagedProject(context, runner);
    const { findings, stderr } = await review(documented);
    expect(
      findings.map(({ severity, rerun }) => ({ severity, ...rerun })),
      stderr,
    ).toEqual([
      { severity: "medium", verdict: "flaky", passed: 1, failed: 1 },
      { severity: "medium", verdict: "failing", passed: 0, failed: 2 },
      { severity: "info", verdict: "passing", passed: 2, failed: 0 },
      { severity: "medium" },
    ]);
    expect(repo.read("ran.log")).toBe("flaky\nflaky\nfailing\nfailing\nstable\nstable\n");
  });

  test("gives no verdict when the filter matches nothing, or the file cannot load", async (context) => {
    const { repo, review } = stagedProject(context, runner);
    const source = repo.read(runner.file);
    // Only the first sleep is new, which keeps this to one run each.
    repo.seed({ [runner.file]: source.replace(/^.*sleep\(.*\n/im, "") });
    repo.stage({ [runner.file]: source });

    const unmatched = await review(documented.replace(/\{\{\.Test\w*\}\}/g, "$&Absent"));
    repo.write({ [runner.file]: `${source}\n${runner.broken}\n` });
    const unloadable = await review(documented);

    for (const { findings, stderr } of [unmatched, unloadable]) {
      expect(findings.map(({ severity, rerun }) => [severity, rerun])).toEqual([["medium", undefined]]);
      expect(stderr).toContain("reported no test as run");
    }
    expect(repo.exists("ran.log")).toBe(false);
  });
});
