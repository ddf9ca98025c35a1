import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, filler, newRepo, newRepoWithOrigin, PROJECT } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import {
  arrangement,
  commit,
  expectCommitsGuarded,
  expectPushesGuarded,
  install,
  log,
  logged,
  pathWithoutNode,
  runHusky,
  uninstall,
} from "./support.ts";

function huskyRepo(files: Record<string, string>, dir = ".husky") {
  const repo = newRepoWithOrigin();
  repo.seed(files);
  runHusky(repo, dir);
  return repo;
}

describe("where husky runs the hooks", () => {
  const scripts = {
    "ends in exit 0, with no line end": `${log("lint")}\nexit 0`,
    "has a shebang, changes folder and execs": `#!/bin/sh\ncd .husky\nexec ${log("lint")}\n`,
  };
  for (const [name, script] of Object.entries(scripts)) {
    test(`a hook that ${name} runs as before, through husky's regeneration`, async () => {
      const repo = huskyRepo({ ".husky/pre-commit": script, ".husky/pre-push": "" });
      const before = arrangement(repo);
      await install(repo);
      expect(await install(repo)).toBe("");
      runHusky(repo);
      expectCommitsGuarded(repo);
      expect(logged(repo)).toEqual(["lint"]);
      expectPushesGuarded(repo);
      await uninstall(repo);
      expect(arrangement(repo)).toEqual(before);
    });
  }

  test("pre-push keeps its arguments, its refs and its veto", async () => {
    const repo = huskyRepo({ ".husky/pre-push": `${log("$1 $(wc -l)")}\ntest ! -e veto\n` });
    await install(repo);
    repo.git("push", "origin", "main", "main:second");
    expect(logged(repo)).toEqual([expect.stringMatching(/^origin +2$/)]);
    repo.seed({ veto: "" });
    expect(repo.run("git", ["push", "origin", "main"]).status).toBe(1);
  });

  test("a commit that a hook makes is checked too", async () => {
    const repo = huskyRepo({ ".husky/pre-push": "git commit -m inner\n" });
    await install(repo);
    repo.stage({ "settings.js": leakLine() });
    expect(repo.run("git", ["push", "origin", "main"]).output).toContain("settings.js:1");
  });

  test("the gate runs after lint-staged, on every file, and unstaged edits survive", async () => {
    const repo = huskyRepo({
      ".lintstagedrc": JSON.stringify({ "*.js": "sh format.sh" }),
      "format.sh": 'text=$(sed s/^var/let/ "$1"); echo "$text" > "$1"\n',
      ".husky/pre-commit": `node '${path.join(PROJECT, "node_modules/lint-staged/bin/lint-staged.js")}'\n`,
    });
    await install(repo);
    repo.stage({ "app.js": `var first;\n${filler(10)}`, "deploy.yml": leakLine() });
    repo.write({ "app.js": `var first;\n${filler(10)}// unstaged\n` });
    expect(commit(repo).output).toContain("deploy.yml:1");
    expect(repo.git("show", ":app.js")).toBe(`let first;\n${filler(10)}`.trim());
    expect(repo.read("app.js")).toContain("// unstaged");
  });

  test("a sub-package works, with a bare PATH", async () => {
    const repo = huskyRepo({ "web/.husky/pre-commit": `cd web\n${log("lint")}\n` }, "web/.husky");
    await install(repo);
    repo.box.env.PATH = pathWithoutNode(repo);
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["lint"]);
  });

  test("a fresh worktree gets husky's runner, which stays only if husky has run there since", async () => {
    const repo = huskyRepo({ ".husky/pre-commit": `${log("lint")}\n` });
    repo.git("worktree", "add", "../linked");
    const linked = repo.at("../linked");
    const before = arrangement(linked);
    await install(linked);
    expectCommitsGuarded(linked);
    expect(logged(repo)).toEqual(["lint"]);
    await uninstall(repo);
    expect(arrangement(linked)).toEqual(before);

    await install(linked);
    runHusky(linked);
    await uninstall(linked);
    expect(linked.exists(".husky/_/h")).toBe(true);
  });

  test("a new worktree, an older branch and HUSKY=0 are all guarded, and a commit is checked once", async () => {
    const repo = huskyRepo({ ".husky/pre-commit": `${log("lint")}\n` });
    repo.git("branch", "older");
    await install(repo);
    repo.git("add", ".husky");
    expect(commit(repo).stderr.match(/no new secrets/g)).toHaveLength(1);
    expect(repo.run("git", ["push", "origin", "main"]).stderr.match(/no new secrets/g)).toHaveLength(1);

    repo.git("worktree", "add", "../linked");
    const linked = repo.at("../linked");
    expectCommitsGuarded(linked);
    expectPushesGuarded(linked);
    expect((await linked.cli(["doctor"])).status).toBe(0);
    repo.git("switch", "older");
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["lint"]);
    repo.box.env.HUSKY = "0";
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual([]);
  });

  test("a clone with core.autocrlf gets hooks that sh can read, and the team's own attributes stay", async () => {
    const repo = huskyRepo({ ".husky/pre-commit": "true\n", ".husky/.gitattributes": "*.png binary\n" });
    await install(repo);
    repo.git("commit", "--all", "-m", "guard");
    repo.git("clone", "--quiet", "-c", "core.autocrlf=true", ".", "../teammate");
    expect(repo.read("../teammate/app.js")).toContain("\r\n");
    expect(repo.read("../teammate/.husky/pre-commit")).not.toContain("\r");
    await uninstall(repo);
    expect(repo.read(".husky/.gitattributes")).toBe("*.png binary\n");
  });

  test("--manager native changes no tracked file", async () => {
    const repo = huskyRepo({ ".husky/pre-commit": `${log("lint")}\n` });
    await install(repo, { manager: "native" });
    runHusky(repo);
    expect(repo.git("status", "--porcelain")).toBe("");
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["lint"]);
  });
});

test("in a fresh clone, the gate outlasts husky's first run and does not switch husky on", async () => {
  const repo = newRepo();
  repo.seed({ ".husky/pre-commit": `${log("lint")}\n` });
  await install(repo);
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual([]);
  runHusky(repo);
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual(["lint"]);
});

test("a teammate gets no local path, is told when commitbrief is missing, and is guarded by a dev dependency", async () => {
  const repo = huskyRepo({ ".husky/pre-commit": `${log("lint")}\n` });
  await install(repo);
  repo.git("add", "--all");
  for (const local of [repo.box.root.dir, process.execPath, PROJECT]) {
    expect(repo.git("diff", "--cached")).not.toContain(local);
  }
  commit(repo);
  repo.git("clone", "--quiet", ".", "../teammate");
  const teammate = repo.at("../teammate");
  runHusky(teammate);
  repo.box.env.PATH = pathWithoutNode(repo);
  logged(repo);
  expect(commit(teammate)).toMatchObject({ status: 0, stderr: expect.stringContaining("not checked for secrets") });
  expect(logged(repo)).toEqual(["lint"]);

  teammate.script("node_modules/.bin/commitbrief", `exec '${process.execPath}' '${CLI}' "$@"`);
  expectCommitsGuarded(teammate);
});

describe("--manager husky", () => {
  test("sets husky up, keeps the hooks that it displaces, and is undone byte for byte", async () => {
    const repo = newRepoWithOrigin();
    repo.seed({ "package.json": '\ufeff{\r\n\t"scripts": { "prepare": "make" }\r\n}\r\n' });
    repo.script(".git/hooks/pre-commit", log("lint"));
    repo.script(".git/hooks/commit-msg", log("$1"));
    const before = arrangement(repo);
    await install(repo);
    await install(repo, { manager: "husky" });
    expect(await install(repo, { manager: "husky" })).toBe("");

    expect(repo.git("config", "--local", "core.hooksPath")).toBe(".husky/_");
    expect(JSON.parse(repo.read("package.json").slice(1))).toEqual({
      scripts: { prepare: "make && husky" },
      devDependencies: { husky: expect.stringMatching(/^\^9/) },
    });
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["lint", ".git/COMMIT_EDITMSG"]);
    expectPushesGuarded(repo);
    await uninstall(repo);
    expect(arrangement(repo)).toEqual(before);
  });

  test("goes in the package where the user stands, and stays once it runs hooks of theirs", async () => {
    const repo = newRepo();
    repo.seed({ "web/package.json": "{}\n", "web/src/index.js": "" });
    await install(repo.at("web/src"), { manager: "husky" });
    expect(JSON.parse(repo.read("web/package.json")).scripts.prepare).toBe("cd .. && husky web/.husky");
    expectCommitsGuarded(repo);
    fs.appendFileSync(repo.path("web/.husky/pre-commit"), `${log("lint")}\n`);
    expect(await uninstall(repo)).toContain("husky stays");
    commit(repo);
    expect(logged(repo)).toEqual(["lint"]);
  });

  test("is refused when husky could not run an existing hook", async () => {
    const repo = newRepo();
    repo.script(".git/hooks/reference-transaction", "true");
    await expect(install(repo, { manager: "husky" })).rejects.toThrow("reference-transaction would stop");
  });
});
