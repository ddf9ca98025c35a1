import fs from "node:fs";
import { describe, expect, test } from "vitest";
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

const HOOK = ".git/hooks/pre-commit";

describe("an existing pre-commit hook", () => {
  const hooks = {
    "that ends in exit 0": { logs: ["ran"], make: (repo) => repo.script(HOOK, `${log("ran")}\nexit 0`) },
    "without a shebang": { logs: ["ran"], make: (repo) => repo.write({ [HOOK]: log("ran") }, 0o700) },
    "that is switched off": { logs: [], make: (repo) => repo.write({ [HOOK]: `#!/bin/sh\n${log("ran")}\n` }) },
    "that is a dangling link": { logs: [], make: (repo) => fs.symlinkSync("../../gone", repo.path(HOOK)) },
    "in JavaScript that reads its own name": {
      logs: ["pre-commit"],
      make(repo) {
        const line = "fs.appendFileSync(process.env.HOME + '/log', path.basename(process.argv[1]) + '\\n')";
        const imports = "const fs = require('fs'), path = require('path');";
        repo.write({ [HOOK]: `#!${process.execPath}\n${imports}\n${line}\n` }, 0o755);
      },
    },
    "that is a relative link to a dispatcher": {
      logs: ["pre-commit"],
      make(repo) {
        repo.script("tools/dispatch", log("${0##*/}"));
        fs.symlinkSync("../../tools/dispatch", repo.path(HOOK));
      },
    },
    "that finds helpers from its own path": {
      logs: ["library", "part", "root"],
      make(repo) {
        repo.script(HOOK, '. "$(dirname "$0")/.library"\n"$0.d/part"\n"$(dirname "$0")/../../root.sh"');
        repo.write({ ".git/hooks/.library": log("library") });
        repo.script(`${HOOK}.d/part`, log("part"));
        repo.script("root.sh", log("root"));
      },
    },
    "that another hook links to": {
      logs: ["pre-commit", "commit-msg"],
      make(repo) {
        repo.script(HOOK, log("${0##*/}"));
        fs.symlinkSync("pre-commit", repo.path(".git/hooks/commit-msg"));
      },
    },
  };
  for (const [name, { make, logs }] of Object.entries(hooks)) {
    test(`${name} behaves as before, and comes back byte for byte`, async () => {
      const repo = newRepo();
      make(repo);
      const before = arrangement(repo);
      await install(repo);
      const installed = arrangement(repo);
      expect(await install(repo)).toBe("");
      expect(arrangement(repo)).toEqual(installed);
      expectCommitsGuarded(repo);
      expect(logged(repo)).toEqual(logs);
      await uninstall(repo);
      expect(arrangement(repo)).toEqual(before);
    });
  }

  test("keeps its veto, and what it stages is checked", async () => {
    const repo = newRepo();
    repo.script(HOOK, "test ! -e veto && git add generated.js");
    await install(repo);
    repo.write({ "generated.js": leakLine() });
    expect(commit(repo).output).toContain("generated.js:1");
    repo.stage({ "generated.js": filler(1), veto: "" });
    expect(commit(repo).status).toBe(1);
    repo.write({ veto: null });
    expect(commit(repo).status).toBe(0);
  });

  test("gets back a file that it wrote beside itself", async () => {
    const repo = newRepo();
    repo.script(HOOK, 'echo seen > "$(dirname "$0")/state"');
    await install(repo);
    commit(repo);
    await uninstall(repo);
    expect(repo.read(".git/hooks/state")).toBe("seen\n");
  });

  test("is not lost when something replaces our hook", async () => {
    const repo = newRepo();
    repo.script(HOOK, log("first"));
    await install(repo);
    repo.script(HOOK, log("second"));
    expect(await install(repo)).toContain("pre-commit.replaced");
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["second"]);
    await uninstall(repo);
    expect(repo.read(HOOK)).toContain("second");
    expect(repo.read(`${HOOK}.replaced`)).toContain("first");
  });

  test("that is a folder is refused before anything changes", async () => {
    const repo = newRepo();
    repo.write({ [`${HOOK}/lint`]: "" });
    const before = arrangement(repo);
    await expect(install(repo)).rejects.toThrow("is a folder");
    expect(arrangement(repo)).toEqual(before);
  });
});

test("an existing pre-push hook gets its arguments and refs, keeps its veto, and does not see a blocked push", async () => {
  const repo = newRepoWithOrigin();
  repo.script(".git/hooks/pre-push", '{ echo "$1 $2"; cat; } >> "$HOME/log"\ntest ! -e veto');
  await install(repo);
  const [old, origin] = [repo.git("rev-parse", "HEAD"), repo.git("remote", "get-url", "origin")];
  const head = repo.seed({ "app.js": filler(11) });
  repo.git("push", "origin", "main");
  expect(logged(repo)).toEqual([`origin ${origin}`, `refs/heads/main ${head} refs/heads/main ${old}`]);
  repo.git("push", "origin", "main");
  expect(logged(repo)).toEqual([`origin ${origin}`]);
  expectPushesGuarded(repo);
  expect(logged(repo)).toEqual([]);
  repo.seed({ veto: "" });
  expect(repo.run("git", ["push", "origin", "main"]).status).toBe(1);
});

test("installing from a linked worktree guards every worktree", async () => {
  const repo = newRepoWithOrigin();
  repo.git("worktree", "add", "../linked");
  const linked = repo.at("../linked");
  await install(linked);
  expectCommitsGuarded(linked);
  expectPushesGuarded(linked);
  expectCommitsGuarded(repo);
});

test("a submodule is guarded on its own", async () => {
  const repo = newRepoWithOrigin();
  repo.git("submodule", "add", repo.box.root.path("origin.git"), "library");
  const before = fs.readdirSync(repo.path(".git/hooks"));
  await install(repo.at("library"));
  expectCommitsGuarded(repo.at("library"));
  expect(fs.readdirSync(repo.path(".git/hooks"))).toEqual(before);
});

test("a repository without a hooks folder is left without one", async () => {
  const repo = new Sandbox().init("empty", "--template=");
  const before = arrangement(repo);
  await install(repo);
  expectCommitsGuarded(repo);
  await uninstall(repo);
  expect(arrangement(repo)).toEqual(before);
});

test("a secret that a merge brings in without a conflict is stopped at the push", async () => {
  const repo = newRepoWithOrigin();
  await install(repo);
  repo.git("switch", "--create", "side");
  repo.seed({ "side.js": leakLine() });
  repo.git("switch", "main");
  repo.git("merge", "--no-ff", "side");
  const { status, output } = repo.run("git", ["push", "origin", "main"]);
  expect([status, output]).toEqual([1, expect.stringContaining("side.js:1")]);
});

test("pre-receive rejects what --no-verify let through, and the server's own hook still gets the refs", async () => {
  const repo = newRepoWithOrigin();
  const server = repo.at("../origin.git");
  server.script("hooks/pre-receive", 'cat >> "$HOME/log"');
  await install(server);
  const old = repo.git("rev-parse", "HEAD");
  const clean = repo.seed({ "app.js": filler(11) });
  repo.git("push", "origin", "main");
  expect(logged(repo)).toEqual([`${old} ${clean} refs/heads/main`]);
  repo.seed({ "deploy.js": leakLine() });
  expect(repo.run("git", ["push", "--no-verify", "origin", "main"]).output).toContain("deploy.js:1");
  expect(server.git("rev-parse", "main")).toBe(clean);
});
