import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findingsReply, useModel } from "../support/model-server.ts";
import { newRepo } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { connect } from "./client.ts";

const BUG = "const last = items[items.length];";
const found = (severity: string) => findingsReply({ file: "list.js", evidence: BUG, severity });

async function stagedBug(reply = found("high")) {
  const repo = newRepo();
  repo.stage({ "list.js": `${BUG}\n` });
  return { repo, model: await useModel(repo, reply), ...(await connect(repo)) };
}

describe("review", () => {
  test("takes exactly the documented arguments, none of them required", async () => {
    const { tools } = await connect(newRepo());
    const schema = tools.find(({ name }) => name === "review")?.inputSchema;
    const names = `staged unstaged diff provider model fail_on min_severity no_flaky file dir exclude_file exclude_dir
      author committer start_date end_date text max_commits merges offset context intent`;
    expect(tools.map(({ name }) => name)).toEqual(["review", "leaks", "guard", "review_request", "review_submit"]);
    expect(Object.keys(schema?.properties ?? {}).sort()).toEqual(names.split(/\s+/).sort());
    expect(schema?.properties?.file).toMatchObject({ type: "array", items: { type: "string" } });
    expect(schema?.required).toBeUndefined();
  });

  test("answers with a summary line and schema 1; min_severity narrows only the text", async () => {
    const { call } = await stagedBug();
    const plain = await call("review");
    expect(plain).toMatchObject({ isError: false, summary: "1 finding in 1 file: 1 high." });
    expect(plain.data).toMatchObject({ schema: 1, findings: [{ file: "list.js", line: 1, severity: "high" }] });
    expect(plain.details).toContain(BUG);

    const narrowed = await call("review", { fail_on: "high", min_severity: "critical" });
    expect(narrowed.summary).toContain("FAILED under fail_on=high");
    expect(narrowed.details).not.toContain(BUG);
    expect(narrowed.data.findings).toHaveLength(1);
    expect((await call("review", { fail_on: "critical" })).summary).toContain("Passed under fail_on=critical");
  });

  test("each scope and filter chooses its files", async () => {
    const repo = newRepo();
    repo.seed({ "old/a.js": "a();\n" }, "first");
    repo.stage({ "b.js": "b();\n" });
    repo.git("commit", "-m", "second", "--author", "Other <other@example.com>");
    repo.stage({ "src/c.js": "c();\n", "d.js": "d();\n" });
    repo.write({ "app.js": "changed();\n" });
    const model = await useModel(repo);
    model.configure(repo, { cache: { enabled: false } });
    const { call } = await connect(repo);
    const cases: [Record<string, unknown>, string[]][] = [
      [{ unstaged: false, merges: false, text: "", author: [], diff: [], model: "" }, ["src/c.js", "d.js"]],
      [{ unstaged: true }, ["app.js"]],
      [{ dir: "src" }, ["src/c.js"]],
      [{ exclude_dir: ["src"] }, ["d.js"]],
      [{ file: ["*.js"], exclude_file: "d.js" }, ["src/c.js"]],
      [{ diff: "HEAD~2 HEAD -- old" }, ["old/a.js"]],
      [{ author: "other@" }, ["b.js"]],
      [{ text: "first", committer: ["dev"], start_date: "2001-01-01", end_date: "2999-01-01" }, ["old/a.js"]],
      [{ max_commits: 1 }, ["b.js"]],
    ];
    for (const [args, files] of cases) {
      expect(await call("review", args)).toMatchObject({ isError: false });
      const sent = ["app.js", "old/a.js", "b.js", "src/c.js", "d.js"].filter((file) =>
        model.requests.at(-1)?.user.includes(file),
      );
      expect(sent, JSON.stringify(args)).toEqual(files);
    }
  });

  test("a degraded review is an error, whatever fail_on says", async () => {
    const { call } = await stagedBug("Looks good to me.");
    const { isError, summary, data } = await call("review", { fail_on: "critical" });
    expect([isError, data.meta.degrade_reason]).toEqual([true, "prose"]);
    expect(summary).toMatch(/^INCOMPLETE.*No verdict/);
    expect(await call("guard")).toMatchObject({ isError: true, data: { verdict: "incomplete", passed: false } });
  });

  test("a secret stops it, is located, and is neither sent nor repeated", async () => {
    const { repo, model, call } = await stagedBug();
    const secret = fake.github();
    repo.stage({ "keys.js": leakLine(secret) });
    const stopped = await call("review", { fail_on: "none" });
    expect(stopped).toMatchObject({ isError: true, summary: expect.stringMatching(/^NOT REVIEWED/) });
    expect(stopped.data.findings).toMatchObject([{ file: "keys.js", rule_id: "sec.hardcoded-secret" }]);
    const guarded = await call("guard");
    expect(guarded.data.passed).toBe(false);
    expect(repeatsSecret(stopped.everything + guarded.everything, secret)).toBe(false);
    expect(model.requests).toEqual([]);
  });

  test("the config and the store are read afresh, and no argument outlives its call", async () => {
    const { repo, model, call } = await stagedBug();
    expect((await call("review", { model: "other" })).data.meta.model).toBe("other");
    expect((await call("review")).data.meta).toMatchObject({ model: "test-model", cached: false });
    expect((await call("review")).data.meta.cached).toBe(true);
    model.configure(repo, { cache: { enabled: false } });
    expect((await call("review")).data.meta.cached).toBe(false);
    repo.write({ ".commitbriefrc.yml": "providr: none\n" });
    expect(await call("review")).toMatchObject({ isError: true, summary: expect.stringContaining("providr") });
  });

  test("a cost above the threshold stops it", async () => {
    const { repo, model, call } = await stagedBug();
    model.configure(repo, {}, { pricing: { "test-model": { input_per_1m: 9000, output_per_1m: 9000 } } });
    expect(await call("review")).toMatchObject({ isError: true, summary: expect.stringContaining("threshold") });
    expect(model.requests).toEqual([]);
  });
});

test("leaks scans history, the tree or the index, and repeats no secret", async () => {
  const repo = newRepo();
  const secret = fake.github();
  repo.seed({ "gone.js": leakLine(secret) });
  repo.seed({ "gone.js": null, "kept.js": leakLine() });
  repo.stage({ "new.js": leakLine() });
  const { call } = await connect(repo);
  const filesOf = async (args: Record<string, unknown>) =>
    (await call("leaks", args)).data.findings.map(({ file }) => file).sort();
  const all = await call("leaks");
  expect(all.summary).toMatch(/^3 secrets.*FAILED/);
  expect(repeatsSecret(all.everything, secret)).toBe(false);
  expect(await filesOf({ staged: true })).toEqual(["new.js"]);
  expect(await filesOf({ no_history: true })).toEqual(["kept.js", "new.js"]);
  expect(await filesOf({ no_worktree: true, range: "HEAD~2..HEAD~1" })).toEqual(["gone.js"]);
});

test("guard judges a review, or the stored one, by the policy as it is now", async () => {
  const { repo, model, call } = await stagedBug();
  expect((await call("guard", { cached: true })).data).toMatchObject({
    verdict: "incomplete",
    notices: expect.arrayContaining([expect.stringContaining("No review is stored")]),
  });
  expect((await call("guard")).data.passed).toBe(true);
  repo.write({ ".commitbrief/policy.yml": "thresholds: { high: 0 }\n" });
  const blocked = await call("guard", { cached: true });
  expect(blocked).toMatchObject({ isError: false, data: { passed: false, findings: [{ file: "list.js" }] } });
  expect(blocked.summary).toMatch(/^Blocked by/);
  expect(model.requests).toHaveLength(1);
});

describe("no argument", () => {
  test("is ignored, or weakens a check", async () => {
    const { model, call } = await stagedBug();
    const refused: [string, Record<string, unknown>, string][] = [
      ["review", { allow_secrets: true }, "allow_secrets"],
      ["review", { sandbox_rerun: 3 }, "sandbox_rerun"],
      ["review", { staged: true, unstaged: true }, "cannot be combined"],
      ["review", { unstaged: true, diff: ["HEAD"] }, "cannot be combined"],
      ["review", { start_date: "yesterday" }, "not a date"],
      ["review", { diff: ["a\0b"] }, "NUL"],
      ["leaks", { update_baseline: true }, "update_baseline"],
      ["leaks", { staged: true, author: "dev" }, "cannot be combined"],
      ["leaks", { no_history: true, no_worktree: true }, "cannot be combined"],
      ["guard", { policy: "lax.yml" }, "policy"],
      ["guard", { cached: true, file: "app.js" }, "cannot be combined"],
    ];
    for (const [tool, args, cause] of refused) {
      expect(await call(tool, args)).toMatchObject({ isError: true, summary: expect.stringContaining(cause) });
    }
    expect(model.requests).toEqual([]);
  });

  test("makes git write a file or run a program", async () => {
    const { repo, call } = await stagedBug();
    const marker = repo.box.root.path("marker");
    repo.script("tool.sh", `touch "${marker}"`);
    for (const key of ["diff.external", "diff.mine.textconv"]) repo.git("config", key, repo.path("tool.sh"));
    repo.write({ ".gitattributes": "* diff=mine\n" });
    for (const option of [`--output=${marker}`, `--out=${marker}`, "--ext-diff", "--textconv"]) {
      expect(await call("review", { diff: ["HEAD", option] }), option).toMatchObject({ isError: true });
      expect(await call("guard", { diff: [option], max_commits: 1 }), option).toMatchObject({ isError: true });
      expect(await call("leaks", { range: ["HEAD", option] }), option).toMatchObject({ isError: true });
      await call("review", { text: option, author: option, file: option });
    }
    expect(await call("review", { diff: ["HEAD"] })).toMatchObject({ isError: false });
    expect(repo.box.root.exists("marker")).toBe(false);
  });

  test("reads a file that git does not track", async () => {
    const { repo, model, call } = await stagedBug();
    const notes = "private notes\n";
    repo.box.root.write({ "outside/notes.txt": notes });
    // Given a blob and a file, git names the blob's path as changed in the work tree.
    repo.seed({ "link/notes.txt": "once tracked\n" });
    repo.git("rm", "--quiet", "-r", "link");
    repo.write({ ".git/notes.txt": notes, "untracked.txt": notes });
    symlinkSync("../outside", repo.path("link"));
    const results = [await call("review", { diff: ["HEAD:link/notes.txt", "app.js"] })];
    const paths = [repo.box.root.path("outside/notes.txt"), "../outside/notes.txt", "link/notes.txt"];
    for (const file of [...paths, ".git/notes.txt", "untracked.txt"]) {
      const forms = [["app.js"], ["--no-index", "app.js"], ["HEAD:app.js"], ["HEAD:app.js", "--"]];
      for (const form of forms) results.push(await call("review", { diff: [...form, file] }));
    }
    const seen = [...model.requests.map(({ raw }) => raw), ...results.map(({ everything }) => everything)];
    expect(seen.filter((text) => text.includes("private notes")).length).toBe(0);
  });

  test("runs the repository's tests, even when the user's config asks for reruns", async () => {
    const { repo, model, call } = await stagedBug(findingsReply());
    model.configure(repo, { review: { sandbox_rerun: 2, sandbox_command: ["touch", "ran"] } });
    repo.stage({ "a.test.js": 'test("waits", async () => {\n  await new Promise((r) => setTimeout(r, 500));\n});\n' });
    expect((await call("review")).data.findings).toMatchObject([{ rule_id: "test.flaky" }]);
    await call("guard");
    expect(repo.exists("ran")).toBe(false);
    expect((await call("review", { no_flaky: true })).data.findings).toEqual([]);
  });
});
