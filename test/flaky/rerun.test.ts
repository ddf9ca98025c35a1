import { describe, expect, test, vi } from "vitest";
import { defaultConfig } from "../../src/config/config.ts";
import { createTestRunner } from "../../src/rerun/rerun.ts";
import { newRepo } from "../support/sandbox.ts";
import { findAllNew } from "./marked.ts";

const FILE = "test_a.py";
const ONE_TEST = "def test_a():\n    time.sleep(1)\n";

/** Reruns with a shell script as the runner. Its `$n` counts the attempts, and `runs` logs its arguments. */
async function rerun(script: string, { content = ONE_TEST, onDisk = content, repo = newRepo(), ...options } = {}) {
  repo.write({ [FILE]: onDisk, runs: "" });
  repo.script("run", `echo "$*" >>runs; n=$(($(wc -l <runs)))\n${script}`);
  const config = { ...defaultConfig(), providers: options.providers ?? {} };
  config.review.sandbox_command = options.command ?? ["./run", "{{.Test}}", "{{.Line}}"];
  const warnings: string[] = [];
  const runner = createTestRunner({
    repository: { ...(await repo.open()), env: { ...repo.box.env, ...options.env }, signal: options.signal },
    config,
    attempts: 3,
    attemptLimitMs: options.limitMs,
    warn: (line) => warnings.push(line),
  });
  const before = await findAllNew(FILE, content);
  const findings = await runner.rerun(before, [{ path: FILE, content }]);
  return { repo, before, findings, warnings, runs: repo.read("runs").split("\n").filter(Boolean) };
}

describe("verdicts", () => {
  test.each([
    ["exit 0", "info", { verdict: "passing", passed: 3, failed: 0 }, "never failed"],
    ["exit 1", "medium", { verdict: "failing", passed: 0, failed: 3 }, "not a flake"],
    ["[ $n = 2 ]", "medium", { verdict: "flaky", passed: 1, failed: 1 }, "Confirmed flaky"],
    ["[ $n != 3 ]", "medium", { verdict: "flaky", passed: 2, failed: 1 }, "Confirmed flaky"],
    ["[ $n != 2 ] || kill -9 $$", "medium", { verdict: "passing", passed: 2, failed: 0 }, "did not finish"],
  ])("%s", async (script, severity, counts, wording) => {
    const { before, findings, runs } = await rerun(script);
    expect(findings).toMatchObject([{ severity, rerun: counts, fingerprint: before[0].fingerprint }]);
    expect(findings[0].description).toContain(wording);
    expect(findings[0].description).not.toContain("not run");
    if (counts.verdict === "flaky") expect(runs).toHaveLength(counts.passed + counts.failed);
  });

  test.each([
    ["a missing program", { command: ["./absent"] }, "exit 0", "could not start (ENOENT)"],
    ["a file that is no program", { command: ["./app.js"] }, "exit 0", "could not start (EACCES)"],
    ["a script whose runner is missing", {}, "absent-runner", "status 127"],
    ["a script that Node cannot find", { command: ["node", "absent.js"] }, "exit 0", "no test as run"],
    ["a runner that stops working", {}, "[ $n = 1 ] || absent-runner", "status 127"],
  ])("none for %s", async (_, options, script, warning) => {
    const { before, findings, warnings } = await rerun(script, options);
    expect(findings).toEqual(before);
    expect(warnings[1]).toContain(warning);
  });
});

describe("what is run", () => {
  test("each test once, after one notice that names the unrendered command", async () => {
    const content = `${ONE_TEST}    random.random()\n\ndef test_b():\n    time.sleep(1)\n`;
    const { findings, runs, warnings } = await rerun("exit 0", { content });
    expect(runs).toEqual([...Array(3).fill("test_a 1"), ...Array(3).fill("test_b 5")]);
    expect(findings.map(({ rerun }) => rerun.passed)).toEqual([3, 3, 3]);
    expect(warnings).toEqual([expect.stringContaining("./run {{.Test}} {{.Line}}")]);
  });

  test("the test where it now stands in the working tree", async () => {
    expect((await rerun("exit 0", { onDisk: `\n\n${ONE_TEST}` })).runs[0]).toBe("test_a 3");
  });

  test.each([
    ["a helper", { content: "def helper():\n    time.sleep(1)\n" }, "not inside a test"],
    ["a doubtful name", { content: `${ONE_TEST}def test_a(): pass\n` }, "another test has its name"],
    ["a test that is gone", { onDisk: null }, "not in the working tree"],
    ["a file that no glob matches", { command: { "*.go": ["./run"] } }, "no glob"],
  ])("nothing for %s", async (_, options, warning) => {
    const { before, findings, runs, warnings } = await rerun("exit 0", options);
    expect([findings, runs]).toEqual([before, []]);
    expect(warnings).toEqual([expect.stringContaining(warning)]);
  });

  test("without keys or git's variables", async () => {
    const key = "k".repeat(20);
    const kept = { DATABASE: "test", GIT_SSH_COMMAND: "ssh" };
    const env = { ...kept, OPENAI_API_KEY: "a", TEAM_KEY: "b", COPY: key, GIT_INDEX_FILE: "i", GIT_DIR: "d" };
    const providers = { mistral: { api_key_env: "TEAM_KEY" }, cohere: { api_key: key } };
    const { repo } = await rerun("env >seen", { env, providers });
    expect(Object.keys(env).filter((name) => repo.read("seen").includes(`${name}=`))).toEqual(Object.keys(kept));
  });
});

describe("processes", () => {
  const pidsOf = (repo) => repo.read("pids").trim().split("\n");
  const expectAllEnded = (repo) =>
    vi.waitFor(() => expect(repo.run("ps", ["-o", "stat=", "-p", pidsOf(repo).join()]).stdout).not.toMatch(/^[^Z\n]/m));

  test("an attempt past the limit is killed with its child, and costs only itself", async () => {
    const script = "if [ $n = 1 ]; then sleep 60 & echo $! >pids; wait; fi; [ $n = 2 ]";
    const { repo, findings } = await rerun(script, { limitMs: 2000 });
    expect(findings[0].rerun).toEqual({ verdict: "flaky", passed: 1, failed: 1 });
    await expectAllEnded(repo);
  });

  test("no verdict when every attempt runs past the limit", async () => {
    const { before, findings, warnings } = await rerun("sleep 60", { limitMs: 50 });
    expect(findings).toEqual(before);
    expect(warnings[1]).toContain("ran past");
  });

  test("what an attempt leaves running is killed", async () => {
    const { repo, findings } = await rerun("sleep 60 & echo $! >>pids");
    expect(findings[0].rerun.passed).toBe(3);
    await expectAllEnded(repo);
  });

  test("an interruption kills the whole tree, other process groups too", async () => {
    const [repo, interruption] = [newRepo(), new AbortController()];
    const script = `sleep 60 & echo $! >>pids
      node -e 'fs.appendFileSync("pids", child_process.spawn("sleep", ["60"], { detached: true }).pid + "\\n")'`;
    const running = rerun(script, { repo, signal: interruption.signal });
    await vi.waitFor(() => expect(pidsOf(repo)).toHaveLength(2), { timeout: 30_000 });
    interruption.abort(new Error("Interrupted."));
    await expect(running).rejects.toThrow("Interrupted.");
    await expectAllEnded(repo);
  });
});
