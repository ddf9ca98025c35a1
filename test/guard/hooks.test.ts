// Stored findings in the hooks, through real git.
import fs from "node:fs";
import { expect, test } from "vitest";
import { repoWithHooks } from "../support/hooks.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, type Place } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";

const BUG = "eval(request.body);\n";
const CRITICAL = {
  severity: "critical",
  rule_id: "sec.injection",
  title: "The body is run as code",
  evidence: BUG.trim(),
};

/** Finds the bug wherever a prompt shows it in app.js. */
const watchful = ({ user }: { user: string }) =>
  user.includes(BUG.trim()) ? findingsReply(CRITICAL) : findingsReply();
const commit = (repo: Place, ...args: string[]) => repo.run("git", ["commit", "-m", "change", ...args]);
const push = (repo: Place) => repo.runAsync("git", ["push", "origin", "HEAD"]);

async function reviewedBug(content = filler(10) + BUG, ...installArgs: string[]) {
  const repo = repoWithHooks(...installArgs);
  const model = await useModel(repo, watchful);
  repo.stage({ "app.js": content });
  expect((await repo.cli(["review"])).status).toBe(0);
  return { repo, model };
}

test("the whole story: review, blocked commit, fix, commit, push with review, outage, repeated push", async () => {
  const { repo, model } = await reviewedBug(undefined, "--review-on-push");
  const blocked = commit(repo);
  expect(blocked.status).not.toBe(0);
  for (const text of ["app.js:11", CRITICAL.title, "Fix it", "--no-cache", "commitbrief allow "]) {
    expect(blocked.output).toContain(text);
  }

  repo.stage({ "app.js": filler(11) });
  expect(commit(repo)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("stored reviews cover 0 of 1 file"),
  });
  expect(model.requests).toHaveLength(1);

  expect((await push(repo)).status).toBe(0);
  expect(model.requests).toHaveLength(2);

  repo.seed({ "app.js": filler(12) });
  model.reply({ status: 401 });
  expect(await push(repo)).toMatchObject({ status: 0, stderr: expect.stringMatching(/not reviewed/i) });

  repo.seed({ "app.js": filler(12) + BUG });
  model.reply(watchful);
  expect((await push(repo)).stderr).toContain("app.js:13");
  const calls = model.requests.length;
  expect((await push(repo)).status).not.toBe(0);
  expect(model.requests).toHaveLength(calls);
});

test("a finding follows its content through amend, rebase and squash", async () => {
  const { repo, model } = await reviewedBug();
  await model.stop();
  expect(commit(repo, "--amend").output).toContain("app.js:11");
  repo.git("switch", "--quiet", "-c", "topic");
  repo.git("commit", "--no-verify", "-m", "past the hook");
  repo.git("switch", "--quiet", "main");
  repo.seed({ "other.js": filler(1) });
  repo.git("rebase", "main", "topic");
  expect((await push(repo)).stderr).toContain("app.js:11");
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--squash", "topic");
  expect(commit(repo).output).toContain("app.js:11");
});

test("the baseline excuses a finding, through a moved line and new wording", async () => {
  const { repo, model } = await reviewedBug();
  expect((await repo.cli(["guard", "--cached", "--update-baseline"])).status).toBe(0);
  expect((await repo.cli(["guard", "--cached", "--no-baseline"])).status).toBe(1);
  repo.stage({ "app.js": filler(14) + BUG });
  model.reply(findingsReply({ ...CRITICAL, title: "Said another way" }));
  await repo.cli(["review"]);
  expect(commit(repo)).toMatchObject({ status: 0, stderr: expect.stringContaining("1 of 1 file (1 baselined)") });
});

test("an ignore comment counts only in the version being committed", async () => {
  const excused = `${filler(10)}// commitbrief-ignore[critical]: a sandboxed worker\n${BUG}`;
  const { repo } = await reviewedBug();
  repo.write({ "app.js": excused });
  expect(commit(repo).status).not.toBe(0);
  repo.git("add", "app.js");
  await repo.cli(["review"]);
  expect(commit(repo)).toMatchObject({ status: 0, stderr: expect.stringContaining("1 suppressed") });
});

test("the hook follows an edit of the policy, stops at a broken one, and blocks a secret under any", async () => {
  const { repo } = await reviewedBug();
  repo.write({ ".commitbrief/policy.yml": "thresholds: { critical: none }" });
  expect(commit(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining("policy.yml:1") });
  repo.write({ ".commitbrief/policy.yml": "rules: { allow: [sec.*] }" });
  expect(commit(repo).status).toBe(0);
  repo.stage({ "settings.js": leakLine() });
  expect(commit(repo).output).toContain("settings.js:1");
});

test("COMMITBRIEF_SKIP=review lets a finding through, and says so", async () => {
  const { repo } = await reviewedBug();
  const skipped = repo.run("git", ["commit", "-m", "change"], { env: { COMMITBRIEF_SKIP: "review" } });
  expect(skipped).toMatchObject({ status: 0, stderr: expect.stringContaining("COMMITBRIEF_SKIP") });
});

test("half-written entries are only a miss", async () => {
  const { repo, model } = await reviewedBug();
  const store = repo.at(".git/commitbrief/reviews-v1");
  for (const name of fs.readdirSync(store.dir, { recursive: true, encoding: "utf8" })) {
    if (name.endsWith(".json")) store.write({ [name]: store.read(name).slice(0, 60) });
  }
  expect((await repo.cli(["guard", "--cached"])).status).toBe(0);
  await repo.cli(["review"]);
  expect([model.requests.length, commit(repo).status]).toEqual([2, 1]);
});

test("two worktrees write to the store at once, and each sees the other's findings", async () => {
  const repo = repoWithHooks();
  await useModel(repo, watchful);
  repo.git("worktree", "add", "--quiet", "../linked");
  const [one, two] = [repo, repo.at("../linked")] as const;
  one.stage({ "app.js": filler(10) + BUG, "same.js": filler(2) });
  two.stage({ "app.js": filler(12) + BUG, "same.js": filler(2) });
  const runs = await Promise.all([one, two, one, two].map((tree) => tree.cli(["review", "--no-cache"])));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  one.stage({ "app.js": filler(12) + BUG });
  expect(commit(one).output).toMatch(/app.js:13.*cover 2 of 2 files/s);
});
