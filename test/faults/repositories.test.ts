// Repositories in unusual states, where a check could pass without having looked.
import { expect, test } from "vitest";
import { audit } from "../../src/audit/audit.ts";
import { loadOfflineConfig } from "../../src/config/settings.ts";
import { preCommit } from "../../src/gate/pre-commit.ts";
import { prePush } from "../../src/gate/push-hooks.ts";
import { loadPolicy } from "../../src/policy/load.ts";
import { reviewIn } from "../review/support.ts";
import { repoWithHooks } from "../support/hooks.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";

const BUG = "const last = items[items.length];";
const STRICT_POLICY = { ".commitbrief/policy.yml": "thresholds: { high: 0 }\n", "src/a.js": filler(1) };
const STAGED = { kind: "staged" } as const;

test("the team's policy holds in a sparse checkout that leaves its folder out", async () => {
  const repo = repoWithHooks();
  repo.seed(STRICT_POLICY);
  repo.git("sparse-checkout", "init", "--cone");
  repo.stage({ "app.js": `${BUG}\n` });
  await useModel(repo, findingsReply({ severity: "high", evidence: BUG }));
  await reviewIn(repo, { scope: STAGED });

  expect(repo.exists(".commitbrief/policy.yml")).toBe(false);
  expect(repo.run("git", ["commit", "--message", "change"]).stderr).toContain("blocked by the findings");
});

test("a hook does not fetch a policy that a partial clone lacks, and says how to get it", async () => {
  const origin = newRepo();
  origin.seed(STRICT_POLICY);
  origin.git("config", "uploadpack.allowFilter", "true");
  origin.box.root.git("clone", "--quiet", "--filter=blob:none", "--sparse", `file://${origin.dir}`, "clone");
  const clone = origin.box.root.at("clone");
  const repository = await clone.open();

  await expect(preCommit(repository, [])).rejects.toMatchObject({
    hint: expect.stringContaining("git sparse-checkout add .commitbrief"),
  });
  clone.git("sparse-checkout", "add", ".commitbrief");
  expect((await loadPolicy(repository)).name).toBe(".commitbrief/policy.yml");
});

test("an LFS pointer is not reviewed in place of its content", async () => {
  const repo = newRepo();
  repo.stage({ "data.js": `version https://git-lfs.github.com/spec/v1\noid sha256:${"7".repeat(64)}\nsize 12\n` });
  const model = await useModel(repo);
  const { meta } = await reviewIn(repo, { scope: STAGED });

  expect(meta.coverage).toEqual({ files: 0, skipped: [{ file: "data.js", reason: "in Git LFS" }] });
  expect(model.requests).toEqual([]);
});

test("an audit of a mistyped path says that it matched nothing", async () => {
  const repository = await newRepo().open();
  const config = await loadOfflineConfig(repository);
  const noticesFor = async (file: string) => (await audit(repository, config, { paths: { files: [file] } })).notices;

  expect(await noticesFor("ap.js")).toEqual([expect.stringContaining("match no file")]);
  expect(await noticesFor("app.js")).toEqual([]);
});

test("Ctrl-C in a push's review is not taken for an outage, which would let the push go on", async () => {
  const repo = newRepo();
  const base = repo.seed({ ".commitbriefrc.yml": "hooks: { pre_push: { review: true } }" });
  const tip = repo.seed({ "app.js": `${BUG}\n` });
  const interruption = new AbortController();
  await useModel(repo, () => {
    interruption.abort(new Error("Interrupted."));
    return { hang: true };
  });
  const repository = { ...(await repo.open()), signal: interruption.signal };
  const push = `refs/heads/main ${tip} refs/heads/main ${base}\n`;

  await expect(prePush(repository, ["origin"], push)).rejects.toThrow("Interrupted.");
});

test("twenty commits at once across worktrees each get their own verdict", async () => {
  const repo = repoWithHooks();
  const worktrees = Array.from({ length: 20 }, (_, index) => {
    const worktree = repo.at(`../worktree-${index}`);
    repo.git("worktree", "add", "--quiet", worktree.dir);
    worktree.stage({ "new.js": index % 2 === 0 ? filler(1) : leakLine() });
    return worktree;
  });
  const commits = await Promise.all(worktrees.map((each) => each.runAsync("git", ["commit", "--message", "change"])));

  const verdicts = commits.map(({ status, stderr }) => [status, /no new secrets|adds 1 secret/.exec(stderr)?.[0]]);
  expect(verdicts).toEqual(
    worktrees.map((_, index) => (index % 2 === 0 ? [0, "no new secrets"] : [1, "adds 1 secret"])),
  );
});
