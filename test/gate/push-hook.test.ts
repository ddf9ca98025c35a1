// Real pushes through the installed hooks.
import { expect, test } from "vitest";
import { repoWithHooks } from "../support/hooks.ts";
import { CLI, filler, newRepoWithOrigin, PROJECT } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { originOf, publish, pushBlocked, pushPasses } from "./verdicts.ts";

test("a secret that the remote has passes, and one that slipped past the commit hook does not", () => {
  const repo = repoWithHooks();
  const published = leakLine();
  repo.seed({ "old.js": published });
  publish(repo, "main");
  repo.seed({ "old.js": published + filler(1) });
  expect(pushPasses(repo, "origin", "main")).toContain("no new secrets in 1 commit.");

  const secret = fake.github();
  const id = repo.seed({ "db.js": leakLine(secret) });
  const output = pushBlocked(repo, `${id.slice(0, 10)}  db.js:1`, "origin", "main");
  expect(output).toMatch(/git commit --amend\n.*Rotate/);
  expect(repeatsSecret(output, secret)).toBe(false);
});

test("the rebase that a block suggests reaches the commit, after which the push passes", () => {
  const repo = repoWithHooks();
  repo.seed({ "db.js": leakLine() });
  repo.seed({ "app.js": filler(11) });
  const [rebase = "false"] = /git rebase .*/.exec(pushBlocked(repo, "db.js:1", "origin", "main")) ?? [];
  repo.box.root.script("drop-first", 'tail -n +2 "$1" >"$1.new" && mv "$1.new" "$1"');
  repo.run("sh", ["-c", rebase], { env: { GIT_SEQUENCE_EDITOR: repo.box.root.path("drop-first") } });
  pushPasses(repo, "origin", "main");
});

test("a server turns away what --no-verify let through, and takes no config from the push", () => {
  const repo = newRepoWithOrigin();
  repo.seed({ "old.js": leakLine() });
  publish(repo, "main");
  originOf(repo).script("hooks/pre-receive", `exec node "${PROJECT}/dist/gate.cjs" pre-receive`);
  repo.seed({ "app.js": filler(11) });
  publish(repo, "main:topic");

  repo.seed({ "db.js": leakLine(), ".commitbriefrc.yml": "guard: { secret_allow: [{ path: db.js, reason: none }] }" });
  expect(pushBlocked(repo, "db.js:1", "--no-verify", "origin", "main")).toContain("it has reached this server");
  publish(repo, "--delete", "topic");
});

test("`commitbrief hook` runs the same gate for a hook manager", async () => {
  const repo = newRepoWithOrigin();
  repo.script(".git/hooks/pre-push", `exec node "${CLI}" hook pre-push "$@"`);
  repo.stage({ "db.js": leakLine() });
  expect(await repo.cli(["hook", "pre-commit"])).toMatchObject({ status: 1, stdout: "" });
  repo.git("commit", "--quiet", "-m", "change");
  pushBlocked(repo, "db.js:1", "origin", "main");
  expect(await repo.cli(["hook", "post-merge"])).toMatchObject({ status: 2 });
});
