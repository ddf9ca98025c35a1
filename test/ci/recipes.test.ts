// The action and the recipes in docs/ci.md, run as a runner would run them.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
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

async function runAction(repo: Place, given: Record<string, string> = {}) {
  const inputs: Record<string, string> = { base: "main", head: "HEAD", ...given };
  const fill = (text: string) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? "");
  const { home } = repo.box;
  home.write({ output: "", summary: "" });
  const env = {
    ...Object.fromEntries(Object.entries<string>(step.env).map(([name, value]) => [name, fill(value)])),
    GITHUB_ACTION_PATH: PROJECT,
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

test("a shallow clone has to hold the whole range", async () => {
  const repo = pullRequest({ "a.js": filler(1) }, { "b.js": filler(2) });
  const base = repo.git("rev-parse", "main");
  const runAtDepth = (depth: number, ...more: string[]) => {
    repo.git("clone", "-q", `--depth=${depth}`, ...more, `file://${repo.dir}`, `../depth${depth}`);
    return runAction(repo.at(`../depth${depth}`), { base });
  };
  const refused = { status: 2, sarif: undefined, stdout: expect.stringContaining("fetch-depth: 0") };
  expect(await runAtDepth(2)).toMatchObject(refused);
  expect(await runAtDepth(1, "--no-single-branch")).toMatchObject(refused);
  expect(await runAtDepth(3)).toMatchObject({ status: 0 });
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

test("the GitLab recipe passes a clean merge request and fails one with a secret", async () => {
  const repo = pullRequest({ "new.js": filler(3) });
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
        CI_COMMIT_SHA: repo.git("rev-parse", "topic"),
      },
    });
  expect(await runJob()).toMatchObject({ status: 0 });
  repo.seed({ "key.js": leakLine() });
  expect(await runJob()).toMatchObject({ status: 1 });
  expect(repo.read(job.artifacts.paths[0])).toContain("key.js");
});
