import fs from "node:fs";
import { expect, test } from "vitest";
import { snapshot } from "../support/crashes.ts";
import { filler, newRepo, newRepoWithOrigin, Sandbox } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import {
  arrangement,
  commit,
  expectCommitsGuarded,
  expectPushesGuarded,
  install,
  log,
  logged,
  uninstall,
} from "./support.ts";

function useGlobalHooks(box: Sandbox, ...hooks: string[]) {
  for (const hook of hooks) box.home.script(`hooks/${hook}`, log("${0##*/}"));
  box.home.git("config", "--global", "core.hooksPath", "~/hooks");
}

test("a committed hooks folder keeps running and is not changed, wherever install is run", async () => {
  const repo = newRepoWithOrigin();
  repo.script(".githooks/pre-commit", log("$0"));
  repo.git("add", ".githooks");
  repo.seed({ "packages/web/index.js": filler(1) });
  repo.git("config", "core.hooksPath", ".githooks");
  const before = arrangement(repo);
  await install(repo.at("packages/web"));
  expect(await install(repo)).toBe("");
  expect(repo.git("status", "--porcelain")).toBe("");

  // What a `prepare` script does on every `npm install`.
  repo.git("config", "core.hooksPath", ".githooks");
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual([".githooks/pre-commit"]);
  expectPushesGuarded(repo);
  await uninstall(repo);
  expect(arrangement(repo)).toEqual(before);
});

test("every hook of a global core.hooksPath keeps running, and other repositories are not disturbed", async () => {
  const repo = newRepo();
  useGlobalHooks(repo.box, "pre-commit", "commit-msg", "reference-transaction");
  const [home, before] = [snapshot(repo.box.home.dir), arrangement(repo)];
  await install(repo);
  expect(snapshot(repo.box.home.dir)).toEqual(home);

  repo.box.home.script("hooks/post-commit", log("added later"));
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual(
    expect.arrayContaining(["pre-commit", "commit-msg", "reference-transaction", "added later"]),
  );
  const other = repo.box.init("other");
  other.stage({ "settings.js": leakLine() });
  expect(commit(other).status).toBe(0);
  await uninstall(repo);
  expect(arrangement(repo)).toEqual(before);
});

test("the redirect holds in linked worktrees, under an awkward path, and after a move", async () => {
  const repo = new Sandbox().init(`it's "[a]" $HOME *\\ ü`);
  repo.seed({ "app.js": filler(1) });
  useGlobalHooks(repo.box, "pre-commit");
  repo.git("worktree", "add", "../linked");
  await install(repo.at("../linked"));
  expectCommitsGuarded(repo.at("../linked"));
  expect(logged(repo)).toEqual(["pre-commit"]);

  const moved = repo.at("../moved");
  fs.renameSync(repo.dir, moved.dir);
  expectCommitsGuarded(moved);
  expect(logged(repo)).toEqual(["pre-commit"]);
});

test("a hooks folder that is a link into the work tree is left alone", async () => {
  const repo = newRepo();
  repo.script("tools/hooks/pre-commit", log("lint"));
  fs.rmSync(repo.path(".git/hooks"), { recursive: true });
  fs.symlinkSync("../tools/hooks", repo.path(".git/hooks"));
  const tools = snapshot(repo.path("tools"));
  await install(repo);
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual(["lint"]);
  expect(snapshot(repo.path("tools"))).toEqual(tools);
});

test("hooks that were switched off with /dev/null stay off", async () => {
  const repo = newRepo();
  repo.script(".git/hooks/pre-commit", log("lint"));
  repo.git("config", "core.hooksPath", "/dev/null");
  await install(repo);
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual([]);
});

test("installing again after core.hooksPath was set moves over, and puts the old hook back", async () => {
  const repo = newRepo();
  repo.script(".git/hooks/pre-commit", log("lint"));
  const hooks = snapshot(repo.path(".git/hooks"));
  await install(repo);
  useGlobalHooks(repo.box, "pre-commit");
  await install(repo);
  expectCommitsGuarded(repo);
  expect(snapshot(repo.path(".git/hooks"))).toEqual(hooks);
});

test("a bare repository under a global core.hooksPath gets pre-receive", async () => {
  const repo = newRepoWithOrigin();
  useGlobalHooks(repo.box, "post-receive");
  await install(repo.at("../origin.git"));
  expectPushesGuarded(repo);
  repo.seed({ "app.js": filler(11) });
  repo.git("push", "origin", "main");
  expect(logged(repo)).toEqual(["post-receive"]);
});

test("a core.hooksPath that cannot be overridden is refused", async () => {
  const repo = newRepo();
  repo.git("config", "extensions.worktreeConfig", "true");
  repo.git("config", "--worktree", "core.hooksPath", "elsewhere");
  await expect(install(repo)).rejects.toThrow("set for this worktree alone");
});

test("a global hook that passes the call on to the repository's hooks runs once", async () => {
  const repo = newRepo();
  useGlobalHooks(repo.box);
  // The count ends the loop, should there be one.
  const passOn = '[ "$(wc -l < "$HOME/log")" -lt 5 ] && "$(git rev-parse --git-path hooks)/commit-msg" "$@"';
  repo.box.home.script("hooks/commit-msg", `${log("global")}\n${passOn}`);
  await install(repo);
  expect([commit(repo).status, logged(repo)]).toEqual([0, ["global"]]);
});
