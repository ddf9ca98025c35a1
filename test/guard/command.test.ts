import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { outcomeOf } from "../../src/findings/outcome.ts";
import { buildReport } from "../../src/findings/report.ts";
import { guardOutcome } from "../../src/guard/guard.ts";
import { loadPolicy, NO_POLICY_FILE } from "../../src/policy/load.ts";
import { parseSavedReport } from "../../src/report/saved-report.ts";
import { aFinding } from "../support/findings.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo, Sandbox } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";

const META = { provider: "openai", model: "small" };
const saved = (fields = {}) => JSON.stringify({ ...buildReport([], META), ...fields });
const judgeText = (text: string | Buffer) =>
  guardOutcome(outcomeOf(parseSavedReport(Buffer.from(text), "report.json")), NO_POLICY_FILE);

describe("a saved report", () => {
  test.for([
    ["", /it is empty/],
    [saved().slice(0, -9), /not valid JSON/],
    [saved() + saved(), /not valid JSON/],
    ["[]", /not a report/],
    ["{}", /"schema" is missing/],
    [saved({ schema: 2 }), /has schema 2/],
    [saved({ findings: undefined }), /"findings" is missing/],
    [saved({ findings: [aFinding({ severity: "blocker" as never })] }), /"findings\[0\].severity"/],
    [Buffer.from(`\ufeff${saved()}`, "utf16le"), /not UTF-8/],
  ] as const)("case %# proves no pass", ([text, expected]) => {
    expect(() => judgeText(text)).toThrow(expected);
  });

  test.for([
    [saved({ meta: { degrade_reason: "a-later-reason" } }), /degraded/],
    [saved({ content: "Looks fine to me." }), /degraded/],
    [saved({ meta: { truncated: true } }), /could not be reviewed/],
  ] as const)("case %# is incomplete", ([text, cause]) => {
    expect(judgeText(text)).toMatchObject({ verdict: "incomplete", outcome: { cause: expect.stringMatching(cause) } });
  });

  test("may have a byte order mark, unknown fields and no rule ids", () => {
    const findings = [{ severity: "Critical", file: "a.go", line: 1, title: "Bad", later: true }];
    const { judgement } = judgeText(`\ufeff${saved({ findings, later: 1 })}\r\n`);
    expect(judgement.breaches).toMatchObject([{ findings: [{ rule_id: "general.other", file: "a.go" }] }]);
  });

  test("is judged outside a repository too, under a named policy", async () => {
    const { root } = new Sandbox();
    root.write({ "report.json": saved({ findings: [aFinding()] }), "strict.yml": "thresholds: { high: 0 }" });
    const guard = (...args: string[]) => root.cli(["guard", "--from-json", "report.json", ...args]);
    expect((await guard()).status).toBe(0);
    const strict = await guard("--policy", "strict.yml");
    expect(strict).toMatchObject({ status: 1, stdout: expect.stringContaining("1 high finding, 0 allowed: app.js:3") });
    expect(await guard("--policy", "absent.yml")).toMatchObject({ status: 2, stdout: "" });
    expect(await guard("--provider", "none")).toMatchObject({ status: 2, stdout: "" });
  });
});

test("a policy that is a broken link is an error, not the default", async () => {
  const repo = newRepo();
  fs.mkdirSync(repo.path(".commitbrief"));
  fs.symlinkSync("../team/policy.yml", repo.path(".commitbrief/policy.yml"));
  await expect(loadPolicy(await repo.open())).rejects.toThrow(/nor a link that leads to one/);
});

test("leaks --json piped into guard", async () => {
  const repo = newRepo();
  const guard = async (format: string) =>
    repo.cli(["guard", "--from-json", "-", format], { input: (await repo.cli(["leaks", "--json"])).stdout });
  expect(JSON.parse((await guard("--json")).stdout)).toMatchObject({ passed: true, total: 0, violations: [] });
  repo.seed({ "settings.js": leakLine() });
  const { status, stdout } = await guard("--sarif");
  expect([status, JSON.parse(stdout).runs[0].results[0].ruleId]).toEqual([1, "sec.hardcoded-secret"]);
});

describe("a review", () => {
  function changedRepo(policy: string) {
    const repo = newRepo();
    repo.seed({ ".commitbrief/policy.yml": policy });
    repo.stage({ "app.js": filler(11) });
    return repo;
  }

  test("that breaches the policy exits 1, and --cached then says the same with no call", async () => {
    const repo = changedRepo("thresholds: { high: 0 }");
    const model = await useModel(repo, findingsReply({ line: 11, evidence: "const value10 = 10;" }));
    expect((await repo.cli(["guard", "--cached"])).stdout).toContain("No review is stored");
    const [live, stored] = [await repo.cli(["guard", "--json"]), await repo.cli(["guard", "--cached", "--json"])];
    expect([live.status, stored.status, model.requests.length]).toEqual([1, 1, 1]);
    expect(JSON.parse(live.stdout)).toMatchObject({
      violations: [{ severity: "high", allowed: 0, actual: 1 }],
      findings: [{ file: "app.js", line: 11 }],
    });
    expect(stored.stdout).toBe(live.stdout);
  });

  test("that is degraded exits 2", async () => {
    const repo = changedRepo("version: 1");
    await useModel(repo, "All good!");
    expect(await repo.cli(["guard"])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("degraded"),
    });
  });

  test("that a secret stopped is blocked under any policy", async () => {
    const repo = changedRepo("rules: { allow: ['*'] }");
    const model = await useModel(repo);
    repo.stage({ "settings.js": leakLine() });
    expect(await repo.cli(["guard"])).toMatchObject({ status: 1, stdout: expect.stringContaining("settings.js:1") });
    expect(model.requests).toEqual([]);
  });

  test("is not paid for under a malformed policy", async () => {
    const repo = changedRepo("thresholds: { hihg: 0 }");
    const model = await useModel(repo);
    expect(await repo.cli(["guard"])).toMatchObject({ status: 2, stderr: expect.stringContaining("policy.yml:1") });
    expect(model.requests).toEqual([]);
  });
});
