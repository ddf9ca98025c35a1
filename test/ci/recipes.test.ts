// The action and the recipes in docs/ci.md, run as a runner would run them.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { ADDS_BUG, bug, openMergeRequest, openPull } from "../forge/pull.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo, type Place, PROJECT } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { needPrograms } from "../support/tools.ts";

const read = (file: string) => fs.readFileSync(path.join(PROJECT, file), "utf8");
const [workflow = "", gitlab = ""] = read("docs/ci.md").match(/(?<=```yaml\n)[^`]*/g) ?? [];
const action = parse(read("action.yml"));
const [step] = action.runs.steps;

function pullRequest(...commits: Record<string, string | null>[]) {
  const repo = newRepo();
  repo.git("switch", "-qc", "topic");
  for (const files of commits) repo.seed(files);
  return repo;
}

async function runAction(repo: Place, given: Record<string, string> = {}, event: object = {}, runner: object = {}) {
  const inputs: Record<string, string> = { base: "main", head: "HEAD", "github-token": "", ...given };
  const fill = (text: string) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? "");
  const { home } = repo.box;
  home.write({ output: "", summary: "", event: JSON.stringify(event) });
  const env = {
    ...Object.fromEntries(Object.entries<string>(step.env).map(([name, value]) => [name, fill(value)])),
    ...runner,
    GITHUB_ACTION_PATH: PROJECT,
    GITHUB_EVENT_PATH: home.path("event"),
    GITHUB_OUTPUT: home.path("output"),
    GITHUB_STEP_SUMMARY: home.path("summary"),
  };
  const ran = await repo.runAsync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], { env });
  const file = /^sarif-file=(.*)/.exec(home.read("output"))?.[1];
  const sarif = file && fs.readFileSync(file, "utf8");
  const rules = sarif && JSON.parse(sarif).runs[0].results.map(({ ruleId }: { ruleId: string }) => ruleId);
  return { ...ran, sarif, rules, summary: home.read("summary") };
}

test("actionlint accepts the workflow, and holds it to the action's inputs and outputs", (context) => {
  needPrograms(context, "actionlint");
  const repo = newRepo();
  const lint = (text: string) => {
    const local = text.replace("OWNER/commitbrief@COMMIT", "./");
    repo.write({ "action.yml": read("action.yml"), ".github/workflows/check.yml": local });
    return repo.run("actionlint", []);
  };
  expect(lint(workflow)).toMatchObject({ status: 0, output: "" });
  expect(lint(workflow.replace("provider:", "vendor:")).output).toContain('input "vendor" is not defined');
});

test("a clean change passes with no key, though its base has a secret and its config a provider", async () => {
  const repo = pullRequest({ "new.js": filler(3), ".commitbriefrc": "provider: anthropic\n" });
  repo.git("switch", "-q", "main");
  repo.seed({ "old.js": leakLine() });
  repo.git("switch", "-q", "topic");
  expect(await runAction(repo)).toMatchObject({ status: 0, rules: [] });
});

test("a secret fails the job, though it was removed, ignored and allowed by the policy", async () => {
  const secret = fake.github();
  const excuses = { ".commitbriefignore": "*\n", ".commitbrief/policy.yml": "version: 1\nrules: { allow: [sec.*] }\n" };
  const repo = pullRequest({ "key.js": leakLine(secret) }, { "key.js": null, ...excuses });
  const { status, stdout, rules, sarif, summary } = await runAction(repo);
  expect({ status, rules }).toEqual({ status: 1, rules: ["sec.hardcoded-secret"] });
  expect(stdout).toMatch(/^::stop-commands::(\w{32})\n.*key\.js.*\n::\1::\n$/s);
  expect(summary).toContain("key.js");
  expect(repeatsSecret(stdout + sarif + summary, secret)).toBe(false);
});

test("a review that stops at a secret fails the job under any policy", async () => {
  const line = leakLine();
  const lax = { ".commitbrief/policy.yml": "version: 1\nrules: { allow: [sec.*] }\n" };
  // No commit adds the line without its excuse, so only the change as a whole shows it.
  const repo = pullRequest({ "key.js": `// commitbrief-ignore: for now\n${line}` }, { "key.js": line, ...lax });
  expect(await runAction(repo)).toMatchObject({ status: 1, rules: ["sec.hardcoded-secret"] });
});

test("a model is asked once, and its finding is held to the named policy", async () => {
  const repo = pullRequest({ "new.js": filler(3), "our policy.yml": "version: 1\ntotal: 0\n" });
  const finding = { file: "new.js", line: 2, evidence: "const value1 = 1;", severity: "low", rule_id: "style.naming" };
  const model = await useModel(repo, findingsReply(finding));
  const ran = await runAction(repo, { provider: "openai-compatible", policy: "our policy.yml", "sarif-file": "-a b" });
  expect(ran).toMatchObject({ status: 1, rules: ["style.naming"] });
  expect(model.requests).toHaveLength(1);
});

test("a shallow clone is deepened, or else has to hold the whole range", async () => {
  const repo = pullRequest({ "key.js": leakLine() }, { "key.js": null }, { "b.js": filler(2) });
  const base = repo.git("rev-parse", "main");
  const runAtDepth = (depth: number, canFetch: boolean) => {
    const clone = repo.at(`../depth${depth}-${canFetch}`);
    repo.git("clone", "-q", `--depth=${depth}`, `file://${repo.dir}`, clone.dir);
    if (!canFetch) clone.git("remote", "remove", "origin");
    return runAction(clone, { base });
  };
  expect(await runAtDepth(1, true)).toMatchObject({ status: 1, rules: ["sec.hardcoded-secret"] });
  expect(await runAtDepth(4, false)).toMatchObject({ status: 1 });
  const refused = { status: 2, sarif: undefined, stdout: expect.stringContaining("fetch-depth: 0") };
  expect(await runAtDepth(2, false)).toMatchObject(refused);
});

describe("a push", () => {
  const push = (repo: Place, base: string, branch = "topic") =>
    runAction(
      repo,
      { base },
      { repository: { default_branch: "main" } },
      { GITHUB_EVENT_NAME: "push", GITHUB_REF_NAME: branch },
    );
  const [ZEROS, GONE] = ["0".repeat(40), "1".repeat(40)];

  test("of a new or rewritten branch is checked from where it left the default branch", async () => {
    const repo = pullRequest({ "new.js": filler(3) });
    const before = repo.git("rev-parse", "HEAD");
    repo.git("switch", "-q", "main");
    repo.seed({ "old.js": leakLine() });
    repo.git("rebase", "-q", "main", "topic");
    expect([await push(repo, ZEROS), await push(repo, before)]).toMatchObject([{ status: 0 }, { status: 0 }]);

    repo.seed({ "key.js": leakLine() });
    repo.seed({ "key.js": null });
    repo.git("clone", "-q", "--depth=1", `file://${repo.dir}`, "../shallow");
    const ran = await push(repo.at("../shallow"), GONE);
    expect(ran).toMatchObject({ status: 1, rules: ["sec.hardcoded-secret"], sarif: expect.stringContaining("key.js") });
  });

  test("that creates the default branch is checked from its first commit", async () => {
    const repo = newRepo();
    expect(await push(repo, ZEROS, "main")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("all its commits"),
    });
    repo.seed({ "key.js": leakLine() });
    repo.seed({ "key.js": null });
    expect(await push(repo, ZEROS, "main")).toMatchObject({ status: 1 });
  });
});

describe("with a key", () => {
  const eventFrom = (from: string) => ({
    pull_request: { number: 7, head: { repo: { full_name: from } }, base: { repo: { full_name: "acme/shop" } } },
  });

  test("the review is posted, and a token that cannot post does not fail the job", async (context) => {
    const { origin, forge, model } = await openPull(context, {}, ADDS_BUG, findingsReply(bug()));
    const run = () => runAction(origin, { provider: "openai-compatible" }, eventFrom("acme/shop"));
    const passed = { status: 0, rules: ["correctness.logic-error"] };
    forge.intercept = (request) => (request.startsWith("POST") ? [403, { message: "Read-only token" }] : undefined);
    expect(await run()).toMatchObject({ ...passed, stdout: expect.stringContaining("pull-requests: write") });
    forge.intercept = () => undefined;
    expect(await run()).toMatchObject(passed);
    expect([forge.threads.length, forge.comments.length, model.requests.length]).toEqual([1, 1, 1]);
  });

  test("a fork's pull request, which gets none, has the offline checks and no post", async (context) => {
    const { origin, forge, model } = await openPull(context, {}, ADDS_BUG);
    const run = (provider: string) => runAction(origin, { provider }, eventFrom("someone/shop"));
    expect(await run("anthropic")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("only the offline checks"),
    });
    expect(await run("openai-compatible")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Nothing is posted"),
    });
    expect([forge.requests, model.requests.length]).toEqual([[], 1]);
  });
});

test.for([
  [{ base: "" }, "There is no base"],
  [{ base: "$(touch ran)" }, "The base of the range is not a commit"],
  [{ head: "--all" }, "The head of the range is not a commit"],
  [{ provider: "anthropic" }, "ANTHROPIC_API_KEY"],
  [{ policy: "missing.yml" }, "missing.yml"],
  [{ "sarif-file": "no/such/folder" }, "Cannot write"],
] as const)("%j cannot run, and leaves no result", async ([inputs, cause]) => {
  const repo = pullRequest({ "new.js": filler(3), "commitbrief.sarif": "{}" });
  const ran = await runAction(repo, inputs);
  expect(ran).toMatchObject({ status: 2, sarif: undefined, stdout: expect.stringContaining(cause) });
  expect(repo.exists("ran")).toBe(false);
  expect(repo.exists("commitbrief.sarif")).toBe("sarif-file" in inputs);
});

test("no expression is expanded inside the action's script", () => {
  expect(action.runs.steps).toHaveLength(1);
  expect(step.run).not.toContain("${{");
});

test("the GitLab recipe passes a clean merge request, and fails, reports and posts one with a secret", async (context) => {
  const { origin: repo, forge } = await openMergeRequest(context, {}, { "new.js": filler(3) });
  // It links to the built program, since building takes a registry.
  const tool = repo.box.init("tool");
  fs.symlinkSync(path.join(PROJECT, "dist"), tool.path("dist"));
  tool.git("add", "dist");
  const commit = tool.seed({ "action/check.sh": read("action/check.sh") });
  const job = parse(gitlab).commitbrief;
  const runJob = () =>
    repo.runAsync("sh", ["-ec", job.script.join("\n")], {
      env: {
        COMMITBRIEF_URL: tool.dir,
        COMMITBRIEF_COMMIT: commit,
        CI_MERGE_REQUEST_DIFF_BASE_SHA: repo.git("rev-parse", "main"),
        CI_COMMIT_SHA: repo.git("rev-parse", "feature"),
        CI_MERGE_REQUEST_IID: "7",
      },
    });
  expect(await runJob()).toMatchObject({ status: 0 });
  repo.seed({ "key.js": leakLine() });
  expect(await runJob()).toMatchObject({ status: 1 });
  expect(repo.read(job.artifacts.paths[0])).toContain("key.js");
  expect(JSON.parse(repo.read(job.artifacts.reports.codequality))).toMatchObject([{ location: { path: "key.js" } }]);
  expect(forge.summary).toMatch(/Blocked.*key\.js/s);
});
