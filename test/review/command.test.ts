// The wiring of the review, diff, dry-run and init commands, through the built program.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import type { Finding } from "../../src/findings/finding.ts";
import { RULE_IDS } from "../../src/findings/rules.ts";
import { SEVERITIES } from "../../src/findings/severity.ts";
import { loadPolicy } from "../../src/policy/load.ts";
import { evaluatePolicy, failingOn } from "../../src/policy/policy.ts";
import { useModel } from "../support/model-server.ts";
import { CLI, filler, newRepo } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { BUG, bugAt, PRICED, stagedBug, WITH_BUG } from "./support.ts";

test("shows a finding with its code, and only --fail-on changes the exit code", async () => {
  const { repo, model } = await stagedBug(bugAt());
  const shown = await repo.cli([]);
  expect(shown.status).toBe(0);
  expect(shown.stdout).toContain("app.js:11");
  expect(shown.stdout).toContain(BUG);

  const gated = await repo.cli(["review", "--staged", "--json", "--fail-on", "high"]);
  expect(gated.status).toBe(1);
  expect(JSON.parse(gated.stdout)).toMatchObject({ schema: 1, findings: [{ line: 11 }], meta: { cached: true } });
  expect(model.requests).toHaveLength(1);
});

test("a degraded review exits 2 under --fail-on", async () => {
  const { repo } = await stagedBug("Looks fine to me.");
  const { status, stdout } = await repo.cli(["--fail-on", "critical", "--verbose"]);
  expect(status).toBe(2);
  expect(stdout).toContain("Looks fine to me.");
  expect(stdout).toContain("degraded: prose");
  expect(stdout).not.toContain("No findings");
});

test("a secret stops the review, which --allow-secrets overrides and --yes does not", async () => {
  const repo = newRepo();
  const secret = fake.github();
  repo.stage({ "config.js": leakLine(secret) });
  const model = await useModel(repo);

  const stopped = await repo.cli(["review", "--yes", "--json"]);
  expect(stopped.status).toBe(1);
  expect(JSON.parse(stopped.stdout).findings).toMatchObject([{ file: "config.js", rule_id: "sec.hardcoded-secret" }]);
  expect(stopped.stderr).toContain("--allow-secrets");
  expect(model.requests).toHaveLength(0);

  const allowed = await repo.cli(["review", "--allow-secrets"]);
  expect(allowed.status).toBe(0);
  expect(repeatsSecret(stopped.output + allowed.output + model.requests[0]?.raw, secret)).toBe(false);
});

test("an estimate above the threshold stops where nobody can be asked", async () => {
  const { repo, model } = await stagedBug();
  model.configure(repo, { cost: { warn_threshold_usd: 0.001 } }, PRICED);
  const stopped = await repo.cli(["review"]);
  expect([stopped.status, model.requests.length]).toEqual([2, 0]);
  expect(stopped.stderr).toContain("--no-cost-check");
  expect((await repo.cli(["review", "--no-cost-check"])).status).toBe(0);
});

test("--show-prompt prints what a review sends, and sends nothing", async () => {
  const { repo, model } = await stagedBug();
  const { stdout } = await repo.cli(["--show-prompt"]);
  expect(model.requests).toHaveLength(0);
  await repo.cli(["review"]);
  const [{ system, user }] = model.requests;
  expect(stdout).toBe(`----- system -----\n${system}\n\n----- user -----\n${user}\n`);
});

test("git's arguments keep their meaning among our flags", async () => {
  const repo = newRepo();
  repo.seed({ "src/a.js": "a();\n", "lib/b.js": "b();\n", "src/gone.js": filler(3, "gone") });
  repo.seed({ "src/a.js": "a(1);\n", "lib/b.js": "b(1);\n", "src/gone.js": null });
  repo.stage({ "lib/b.js": "b( 1 );\n", "src/a.js": "a(2);\n" });
  const kept = async (...args: string[]) =>
    JSON.parse((await repo.cli(["dry-run", ...args])).stdout).kept.map(({ file }) => file);

  expect(await kept("HEAD~1", "HEAD", "--json", "--", "src")).toEqual(["src/a.js", "src/gone.js"]);
  expect(await kept("--diff-filter=D", "HEAD~1", "--json")).toEqual(["src/gone.js"]);
  expect(await kept("-w", "--json")).toEqual(["src/a.js"]);
});

test.for([
  [["diff", "--ext-diff"], "unknown option '--ext-diff'"],
  [["review", "--jsno"], "--json"],
  [["review", "--staged", "--author", "dev"], "Drop --staged"],
  [["review", "no-such-branch"], "no-such-branch"],
  [["review", "--provider", "none", "--verify"], "needs a model"],
  [["dry-run", "--fail-on", "high"], "unknown option"],
])("%j is refused", async ([args, message]) => {
  const { status, stderr } = await newRepo().cli(args);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});

test("dry-run accounts for every file, with no provider and no key", async () => {
  const repo = newRepo();
  repo.stage({
    "app.js": WITH_BUG,
    "yarn.lock": "x\n",
    "docs/a.md": "x\n",
    "old/a.js": "x\n",
    "blob.dat": Buffer.from([0, 1]),
  });
  repo.write({ ".commitbriefignore": "docs/\n" });
  const { status, stdout } = await repo.cli(["dry-run", "--exclude-dir", "old"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Kept +1 of 5 files\n +app\.js \(\+1 -0\)/);
  for (const layer of ["path filters", "built-in ignores", ".commitbriefignore", "content"]) {
    expect(stdout).toContain(`${layer}: 1`);
  }
  expect(stdout).toMatch(/assumed.*\nTokens +about [\d,]+ in.*\nCost +about \$0\.\d+\nCache +miss/);
});

test("with nothing staged, no provider is needed", async () => {
  const { status, stderr } = await newRepo().cli([]);
  expect(status).toBe(0);
  expect(stderr).toContain("--unstaged");
});

test("--provider none finds a flaky test with no key, and --sandbox-rerun does not swallow a revision", async () => {
  const repo = newRepo();
  repo.seed({ "test_a.py": "import time\n\ndef test_a():\n    time.sleep(2)\n    assert done()\n" });
  const { stdout, stderr } = await repo.cli(["--provider", "none", "--json", "--sandbox-rerun", "HEAD~1"]);
  expect(JSON.parse(stdout).findings).toMatchObject([{ rule_id: "test.flaky", line: 4 }]);
  expect(stderr).toContain("review.sandbox_command");
});

test("Ctrl-C ends a review that waits for the model", async () => {
  const { repo, model } = await stagedBug();
  const child = spawn(process.execPath, [CLI, "review"], { cwd: repo.dir, env: repo.box.env });
  model.reply(() => {
    child.kill("SIGINT");
    return { hang: true };
  });
  expect((await once(child, "close"))[0]).toBe(130);
});

test("init writes what is missing, and its files change nothing but that a high finding blocks", async () => {
  const { repo } = await stagedBug();
  const before = await repo.cli(["--show-prompt"]);
  repo.write({ ".commitbriefignore": "mine\n", "src/keep": "" });
  expect((await repo.at("src").cli(["init"])).stdout).toMatch(/Wrote COMMITBRIEF\.md.*\nKept.*\nWrote .*policy\.yml/);
  expect(repo.read(".commitbriefignore")).toBe("mine\n");
  expect((await repo.cli(["--show-prompt"])).stdout).toBe(before.stdout);
  const { policy } = await loadPolicy(await repo.open());
  const sample = SEVERITIES.flatMap((severity) => RULE_IDS.map((rule_id) => ({ severity, rule_id }) as Finding));
  expect(evaluatePolicy(sample, policy)).toEqual(evaluatePolicy(sample, failingOn("high")));
});
