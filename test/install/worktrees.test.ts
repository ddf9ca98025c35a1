// The personal config is not tracked, so git does not copy it into a linked worktree.
import { expect, test } from "vitest";
import { installHooks, repoWithHooks } from "../support/hooks.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo } from "../support/sandbox.ts";

const BUG = "eval(request.body);";
const FINDING = { severity: "high", rule_id: "sec.injection", title: "The body is run as code", evidence: BUG };

test("review on push holds in a linked worktree, blocks at high, and outlasts a setting made there", async () => {
  const repo = repoWithHooks();
  expect(installHooks(repo, "--review-on-push")).toContain("hooks.fail_on to high");
  await useModel(repo, findingsReply(FINDING));
  repo.git("worktree", "add", "../linked");
  const linked = repo.at("../linked");
  await linked.cli(["config", "set", "--local", "output.lang", "en"]);
  linked.seed({ "app.js": `${filler(10)}${BUG}\n` });
  const pushed = await linked.runAsync("git", ["push", "origin", "linked"]);
  expect(pushed).toMatchObject({ status: 1, stderr: expect.stringContaining(FINDING.title) });
});

test("uninstalling undoes two edits of the personal config, and never uncovers one that holds a key", async () => {
  const repo = newRepo();
  const config = ".commitbrief/config.yml";
  repo.seed({ ".commitbriefrc.yml": "hooks: { fail_on: medium }\n" });
  installHooks(repo, "--review-on-push");
  repo.seed({ ".commitbriefrc.yml": null });
  expect(installHooks(repo, "--review-on-push")).toContain("hooks.fail_on to high");
  await repo.cli(["uninstall-hooks"]);
  expect(repo.exists(".commitbrief")).toBe(false);

  installHooks(repo, "--review-on-push");
  repo.write({ [config]: "providers: { openai: { api_key: mine } }\n" }, 0o600);
  installHooks(repo, "--review-on-push");
  await repo.cli(["uninstall-hooks"]);
  expect([repo.exists(config), repo.git("status", "--porcelain")]).toEqual([true, ""]);
});

test("a threshold that is set stays", () => {
  const repo = newRepo();
  repo.seed({ ".commitbriefrc.yml": "hooks: { fail_on: medium }\n" });
  installHooks(repo, "--review-on-push");
  expect(repo.read(".commitbrief/config.yml")).not.toContain("fail_on");
});

test("a personal config that the main worktree tracks awaits trust in a linked one too", async () => {
  const repo = newRepo();
  repo.git("worktree", "add", "../linked");
  repo.seed({ ".commitbrief/config.yml": "guard: { secret_scan: false }\n" });
  expect((await repo.at("../linked").cli(["doctor"])).stdout).toContain(
    "guard.secret_scan in .commitbrief/config.yml awaits trust",
  );
});
