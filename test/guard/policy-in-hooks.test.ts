// What blocks in the hooks, and what they say.
import { expect, test } from "vitest";
import { reviewIn } from "../review/support.ts";
import { repoWithHooks } from "../support/hooks.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, type Place } from "../support/sandbox.ts";
import { vigilant } from "./support.ts";

const POLICY = ".commitbrief/policy.yml";
const WITH_BUG = `${filler(10)}run(BUG);\n`;
const commit = (repo: Place) => repo.run("git", ["commit", "-m", "change"]);
const push = (repo: Place, ...refs: string[]) =>
  repo.runAsync("git", ["push", "origin", ...(refs.length ? refs : ["HEAD"])]);

/** Runs the first command in a message that starts with `commitbrief review`. */
function paste(repo: Place, message: string) {
  const [, args = ""] = /commitbrief (review .*)/.exec(message) ?? [];
  return repo.cli(args.split(" "));
}

async function reviewedAs(severity: string, content = WITH_BUG) {
  const repo = repoWithHooks();
  const model = await useModel(repo, vigilant({ severity }));
  repo.stage({ "app.js": content });
  await reviewIn(repo);
  return { repo, model };
}

test("hooks.fail_on sets what blocks until there is a policy file, and `init` writes one that stops high", async () => {
  const { repo, model } = await reviewedAs("high");
  const cached = () => repo.cli(["guard", "--cached"]);
  expect(await cached()).toMatchObject({ status: 0, stdout: expect.stringContaining("app.js:11: high: ") });
  model.configure(repo, { hooks: { fail_on: "High" } });
  expect(commit(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining("hooks.fail_on") });
  expect([(await cached()).status, (await repo.cli(["guard"])).status]).toEqual([1, 0]);
  repo.write({ [POLICY]: "thresholds: { critical: 0 }" });
  expect((await cached()).status).toBe(0);

  model.configure(repo);
  repo.write({ [POLICY]: null });
  await repo.cli(["init"]);
  expect(commit(repo).output).toContain("1 high finding, 0 allowed");
});

test("a policy that limits high but not critical gets a notice", async () => {
  const { repo } = await reviewedAs("critical");
  repo.write({ [POLICY]: "thresholds: { high: 0 }" });
  const notice = expect.stringContaining("limits high findings but not critical");
  expect((await repo.cli(["guard", "--cached"])).stdout).toEqual(notice);
  expect(commit(repo)).toMatchObject({ status: 0, stderr: notice });
});

test("each finding that does not block gets a line, on a pass and beside a block; past ten, a count", async () => {
  const many = Array.from({ length: 12 }, (_, index) => `run(BUG${index});\n`).join("");
  const { repo, model } = await reviewedAs("high", filler(10) + many);
  const listed = /( {2}app\.js:\d+: high: The value is wrong\n){10} {2}and 2 more findings/;
  expect(commit(repo)).toMatchObject({ status: 0, stderr: expect.stringMatching(listed) });
  model.reply(vigilant());
  repo.stage({ "worse.js": "run(BUG);\n" });
  await reviewIn(repo);
  repo.git("commit", "--no-verify", "-m", "past the hook");
  expect(await push(repo)).toMatchObject({ status: 1, stderr: expect.stringMatching(listed) });
});

test("a stale finding is shown, and does not block", async () => {
  const { repo } = await reviewedAs("critical");
  repo.stage({ "app.js": WITH_BUG.replace("run", "check();\nrun") });
  expect(commit(repo)).toMatchObject({ status: 0, stderr: expect.stringMatching(/app\.js:12: critical: .*stale/) });
});

test("the review that a block suggests can be pasted, and clears the finding", async () => {
  const { repo, model } = await reviewedAs("critical");
  repo.git("commit", "--no-verify", "-m", "past the hook");
  model.reply(findingsReply());
  await paste(repo, (await push(repo)).stderr);
  expect((await push(repo)).status).toBe(0);
});

test("so can that for a finding which is older than the commit that it blocks", async () => {
  const { repo, model } = await reviewedAs("critical");
  repo.git("commit", "--no-verify", "-m", "past the hook");
  repo.stage({ "app.js": `// A header.\n${WITH_BUG}` });
  model.reply(findingsReply());
  await paste(repo, commit(repo).stderr);
  expect(commit(repo).status).toBe(0);
});

test("require_review blocks a push until a review covers what is reviewable in it", async () => {
  const repo = repoWithHooks();
  await useModel(repo);
  repo.write({ [POLICY]: "require_review: true" });
  repo.stage({ "app.js": filler(11), "new.js": "fresh();\n", "yarn.lock": "x\n", "data.bin": "\0" });
  await reviewIn(repo, { paths: { files: ["app.js"] } });
  expect(commit(repo).status).toBe(0);
  const { status, stderr } = await push(repo);
  expect([status, stderr]).toEqual([1, expect.stringContaining("no review covers 1 file:\n  new.js\n")]);
  await paste(repo, stderr);
  expect((await push(repo)).status).toBe(0);
});

test("so it does for history that is all new, and when review on push has failed", async () => {
  const repo = repoWithHooks();
  const model = await useModel(repo, { status: 401 });
  model.configure(repo, { hooks: { pre_push: { review: true } } });
  repo.write({ [POLICY]: "require_review: true" });
  repo.git("switch", "--quiet", "--orphan", "pages");
  repo.seed({ "index.js": "start();\n" });
  const { status, stderr } = await push(repo);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/not reviewed.*require_review/s)]);
  model.reply(findingsReply());
  expect((await paste(repo, stderr)).status).toBe(0);
  expect([(await push(repo)).status, model.requests.length]).toEqual([0, 2]);
});
