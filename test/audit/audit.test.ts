import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { type AuditRequest, audit } from "../../src/audit/audit.ts";
import { LIMIT_BYTES } from "../../src/audit/scan.ts";
import { loadOfflineConfig } from "../../src/config/settings.ts";
import { whyIncomplete } from "../../src/findings/report.ts";
import { clone } from "../gate/verdicts.ts";
import { filler, newRepo, type Place, Sandbox } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { skipWithout } from "../support/tools.ts";

async function report(repo: Place, request: AuditRequest = {}) {
  const repository = await repo.open();
  return (await audit(repository, await loadOfflineConfig(repository), request)).report;
}

async function places(repo: Place, request?: AuditRequest) {
  return (await report(repo, request)).findings.map(({ file, line }) => `${file}:${line}`).sort();
}

describe("scope", () => {
  test("tracked files and history, each with its own switch; never untracked files", async () => {
    const repo = newRepo();
    repo.seed({ "gone.js": leakLine() });
    repo.seed({ "gone.js": null });
    repo.write({ "app.js": filler(10) + leakLine(), "untracked.js": leakLine() });
    expect(await places(repo)).toEqual(["app.js:11", "gone.js:1"]);
    expect(await places(repo, { history: false })).toEqual(["app.js:11"]);
    expect(await places(repo, { worktree: false })).toEqual(["gone.js:1"]);
    expect((await report(repo)).meta.coverage).toEqual({ files: 2, commits: 3 });
  });

  test("a range narrows history and leaves the tree whole", async () => {
    const repo = newRepo();
    repo.seed({ "kept.js": leakLine() });
    const [from, to] = ["a.js", "b.js", "c.js"].map(
      (file) => repo.seed({ [file]: leakLine() }) && repo.seed({ [file]: null }),
    );
    expect(await places(repo, { revisions: [`${from}..${to}`] })).toEqual(["b.js:1", "kept.js:1"]);
  });

  test("a walk that is cut short says so", async () => {
    const repo = newRepo();
    repo.seed({ "gone.js": leakLine() });
    repo.seed({ "gone.js": null });
    expect(await report(repo, { commits: { maxCommits: 1 } })).toMatchObject({
      findings: [],
      meta: { walk_truncated: true },
    });
    expect((await report(repo, { commits: { maxCommits: 3 } })).meta.walk_truncated).toBeUndefined();
    expect((await report(clone(repo, "shallow", "--depth=1"))).meta.walk_truncated).toBe(true);
  });

  test("staged means the index's added lines, which no ignore rule narrows", async () => {
    const repo = newRepo();
    const old = leakLine();
    repo.seed({ "old.js": old });
    repo.stage({ "old.js": old + filler(1), "vendor/db.js": filler(1) + leakLine(), "other.js": leakLine() });
    repo.write({ "vendor/db.js": filler(1), "app.js": leakLine() });
    expect(await places(repo, { staged: true })).toEqual(["other.js:1", "vendor/db.js:2"]);
    expect(await places(repo, { staged: true, paths: { dirs: ["vendor"] } })).toEqual(["vendor/db.js:2"]);
  });

  test("ignored files are listed with their reason, and can be taken in", async () => {
    const repo = newRepo();
    repo.seed({ "yarn.lock": leakLine(), "notes/a.md": leakLine(), ".commitbriefignore": "notes/\n" });
    expect((await report(repo)).meta.coverage?.skipped).toEqual([
      { file: "notes/a.md", reason: ".commitbriefignore" },
      { file: "yarn.lock", reason: "lock file" },
    ]);
    expect(await places(repo)).toEqual([]);
    expect(await places(repo, { ignore: false, paths: { excludeFiles: ["*.md"] } })).toEqual(["yarn.lock:1"]);
  });

  test("a file that moves out of an ignored folder is scanned there", async () => {
    const repo = newRepo();
    repo.seed({ "vendor/db.js": leakLine() });
    repo.seed({ "db.js": repo.read("vendor/db.js"), "vendor/db.js": null });
    expect(await places(repo, { worktree: false })).toEqual(["db.js:1"]);
  });

  test("messages and the lines that a merge adds are history too", async () => {
    const repo = newRepo();
    repo.git("switch", "--quiet", "--create", "topic");
    repo.seed({ "topic.js": filler(1) }, `Subject\n\nUse ${fake.github()}`);
    repo.git("switch", "--quiet", "main");
    repo.git("merge", "--no-ff", "--no-commit", "topic");
    repo.seed({ "app.js": leakLine() });
    expect(await places(repo, { worktree: false })).toEqual(["(commit message):3", "app.js:1"]);
  });
});

describe("one finding for one secret", () => {
  const secret = leakLine();

  test("it is followed through edits and renames, and attributed to the commit that brought it", async () => {
    const repo = newRepo();
    const commit = repo.seed({ "a.js": filler(20) + secret });
    repo.seed({ "a.js": filler(20) + secret.replace("token", "renamed") });
    repo.seed({ "a.js": null, "b.js": filler(21) + secret });
    const origin = { commit, author: "Dev <dev@example.com>", date: expect.stringMatching(/^\d{4}-/), in_tree: true };
    expect((await report(repo)).findings).toMatchObject([{ file: "b.js", line: 22, ...origin }]);
    expect((await report(repo, { worktree: false })).findings).toMatchObject([{ file: "a.js", line: 21, ...origin }]);
    repo.seed({ "b.js": filler(21) });
    expect((await report(repo)).findings).toMatchObject([{ file: "a.js", line: 21, ...origin, in_tree: false }]);
  });

  test("moved to another file, it is still one; held by two files, each is to be mended", async () => {
    const repo = newRepo();
    const commit = repo.seed({ "app.js": filler(10) + secret });
    repo.seed({ "app.js": filler(10), "b.js": secret + secret });
    const description = expect.stringContaining("line 2. It was committed in app.js");
    expect((await report(repo)).findings).toMatchObject([{ file: "b.js", line: 1, commit, description }]);
    repo.seed({ "c.js": secret });
    expect(await places(repo)).toEqual(["b.js:1", "c.js:1"]);
  });

  test("a comment added later excuses its past too", async () => {
    const repo = newRepo();
    repo.seed({ "a.js": secret });
    repo.seed({ "a.js": `// commitbrief-ignore: a sample\n${secret}` });
    expect(await report(repo)).toMatchObject({ findings: [], meta: { suppressed: 1 } });
    expect(await places(repo, { worktree: false })).toEqual([]);
  });

  test("an allowance for one path does not hide the same value in another", async () => {
    const repo = newRepo();
    repo.seed({ "prod.js": secret, "test/key.js": filler(9) + secret });
    repo.seed({
      "prod.js": null,
      ".commitbriefrc.yml": "guard: { secret_allow: [{ path: 'test/**', reason: fake }] }",
    });
    expect(await report(repo)).toMatchObject({ findings: [{ file: "prod.js" }], meta: { suppressed: 1 } });
  });

  test("the baseline survives a moved line, and not a changed value", async () => {
    const repo = newRepo();
    repo.seed({ "a.js": filler(20) + secret, "gone.js": leakLine() });
    repo.seed({ "a.js": null, "b.js": filler(20) + secret, "gone.js": null });
    expect(await report(repo, { baseline: "update" })).toMatchObject({ findings: [], meta: { baselined: 2 } });
    repo.seed({ "b.js": secret + filler(20) });
    expect(await places(repo)).toEqual([]);
    expect(await places(repo, { worktree: false, revisions: ["HEAD~2"] })).toEqual([]);
    expect(await places(repo, { baseline: "skip" })).toEqual(["b.js:1", "gone.js:1"]);
    repo.write({ "b.js": leakLine() });
    expect(await places(repo)).toEqual(["b.js:1"]);
  });
});

describe("awkward repositories", () => {
  test("one with no commit", async () => {
    const repo = new Sandbox().init("fresh");
    repo.stage({ "a.js": leakLine() });
    expect(await places(repo)).toEqual(["a.js:1"]);
  });

  test("a bare one, and a sparse checkout, are read from git", async () => {
    const repo = newRepo();
    repo.seed({ "far/a.js": leakLine() });
    expect(await places(clone(repo, "bare.git", "--bare"), { history: false })).toEqual(["far/a.js:1"]);
    expect(await places(clone(repo, "sparse", "--sparse"), { history: false })).toEqual(["far/a.js:1"]);
  });

  test("a partial clone that lacks content is a fault, until the suggested fetch", async (context) => {
    const source = newRepo();
    source.seed({ "gone.js": leakLine() });
    // More than the reader starts git again for.
    const others = Array.from({ length: 30 }, (_, index) => `other${index}.js`);
    source.seed(Object.fromEntries(others.map((file) => [file, filler(1, file)])));
    source.seed({ "gone.js": null, ...Object.fromEntries(others.map((file) => [file, file])) });
    source.git("config", "uploadpack.allowFilter", "true");
    const repo = clone(source, "partial", "--filter=blob:none");
    const partial = await report(repo);
    expect(partial.meta).toMatchObject({
      unreadable: 31,
      coverage: { skipped: expect.arrayContaining([expect.objectContaining({ file: "gone.js" })]) },
    });
    const fetched = repo.run("sh", ["-c", /`(.*?)`/.exec(whyIncomplete(partial)?.hint ?? "")?.[1] ?? "false"]);
    skipWithout(context, "git 2.36", !fetched.stderr.includes("unknown option"));
    expect(await places(repo)).toEqual(["gone.js:1"]);
  });

  test("links are not followed, odd names are read, and what cannot be scanned is named", async () => {
    const repo = newRepo();
    repo.box.home.write({ outside: leakLine() });
    fs.symlinkSync(repo.box.home.path("outside"), repo.path("link"));
    const latin1Name = Buffer.concat([Buffer.from(repo.path("caf")), Buffer.from([0xe9])]);
    fs.writeFileSync(latin1Name, "");
    repo.write({ "dump.sql": "" });
    repo.git("add", "--all");
    repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.git("rev-parse", "HEAD")},module`);
    fs.writeFileSync(latin1Name, leakLine());
    fs.truncateSync(repo.path("dump.sql"), LIMIT_BYTES + 1);
    const skipped = [
      { file: "dump.sql", reason: "larger than 128 MiB" },
      { file: "module", reason: "submodule" },
    ];
    expect(await report(repo)).toMatchObject({
      findings: [{ file: "caf\ufffd" }],
      meta: { truncated: true, coverage: { skipped } },
    });
  });

  test("a secret in a file's name or an author's is not repeated, in the report or the baseline", async () => {
    const repo = newRepo();
    const secret = fake.github();
    repo.stage({ [`${secret}.js`]: leakLine(), [`vendor/${secret}`]: "" });
    repo.git("commit", "--quiet", "-m", "change", "--author", `${secret} <a@example.com>`);
    const found = await report(repo);
    await report(repo, { baseline: "update" });
    expect(found.findings).toHaveLength(2);
    expect(repeatsSecret(JSON.stringify(found) + repo.read(".commitbrief/baseline.json"), secret)).toBe(false);
  });
});
