import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { filler, newRepo, newRepoWithOrigin, type Place, PROJECT, Sandbox } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";
import {
  commit,
  DIST,
  expectCommitsGuarded,
  expectPushesGuarded,
  install,
  locate,
  log,
  logged,
  pathWithoutNode,
} from "./support.ts";

const node = process.execPath;

function copyOfProgram(repo: Place, where: string) {
  const dir = repo.box.root.path(where);
  fs.cpSync(DIST, dir, { recursive: true, filter: (file) => !file.endsWith(".wasm") });
  return dir;
}

test("the hooks outlive their installation and a move, with neither node nor commitbrief on PATH", async () => {
  const repo = new Sandbox().init(`it's "a" $(repo) ü`);
  repo.seed({ "app.js": filler(1) });
  const dir = copyOfProgram(repo, "it's $HOME/dist");
  await install(repo, { program: { dir, node } });
  repo.box.env.PATH = pathWithoutNode(repo);
  expectCommitsGuarded(repo);

  fs.rmSync(dir, { recursive: true });
  fs.renameSync(repo.dir, repo.path("../moved"));
  // A config file makes the gate load more of its parts.
  repo.at("../moved").write({ ".commitbriefrc.yml": "version: 1\n" });
  expectCommitsGuarded(repo.at("../moved"));
});

test.for([
  { where: "lib/node_modules/commitbrief/dist", follows: true },
  { where: ".npm/_npx/0a1b/node_modules/commitbrief/dist", follows: false },
])("a change to $where is followed: $follows", async ({ where, follows }) => {
  const repo = newRepo();
  const dir = copyOfProgram(repo, where);
  await install(repo, { program: { dir, node } });
  fs.writeFileSync(path.join(dir, "gate.cjs"), 'console.error("newer")');
  expect(commit(repo).output.includes("newer")).toBe(follows);
});

test("after npx, the launcher runs the other commands, and the hooks say so", async () => {
  const repo = newRepo();
  const dir = repo.box.root.path(".npm/_npx/0a1b/node_modules/commitbrief/dist");
  fs.cpSync(DIST, dir, { recursive: true });
  repo.box.env.PATH = pathWithoutNode(repo);
  const launcher = ".git/commitbrief/bin/commitbrief";
  expect(repo.run(node, [path.join(dir, "cli.cjs"), "install-hooks"]).stdout).toContain(`${launcher} doctor`);
  fs.rmSync(dir, { recursive: true });

  repo.stage({
    "app.test.js": 'test("waits", async () => {\n  await new Promise((go) => setTimeout(go, 500));\n});\n',
  });
  expect(repo.run(launcher, ["review", "--provider", "none"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("app.test.js:2"),
  });
  expect(repo.run(launcher, ["upgrade"]).stdout).toContain("npx SOURCE install-hooks");
  expect(repo.run(launcher, ["install-hooks"]).stdout).toContain("Nothing to do");

  repo.box.home.write({ ".commitbrief/config.yml": "provider: none\nhooks: { pre_push: { review: true } }\n" });
  repo.git("remote", "add", "origin", repo.box.init("origin.git", "--bare").dir);
  const push = () => repo.run("git", ["push", "--dry-run", "origin", "main"]).stderr;
  expect(push()).toContain(`In its place, type ${repo.path(launcher)}`);
  repo.box.root.script("bare-bin/commitbrief", "exit");
  expect(push()).toMatch(/`commitbrief setup`(?!.*In its place)/s);
});

test("when the Node that installed them is gone, the hooks find another and pass over one that is too old", async () => {
  const repo = newRepo();
  await install(repo, { program: { dir: DIST, node: repo.path("gone/node") } });
  repo.box.env.PATH = pathWithoutNode(repo);
  repo.box.root.script("bare-bin/node", "exit 1");
  repo.box.home.script(".nvm/versions/node/v22.0.0/bin/node", `exec '${node}' "$@"`);
  expectCommitsGuarded(repo);
});

test.for(["bin", "program"])("without %s/, a commit is blocked with the way out, which works", async (part) => {
  const repo = newRepo();
  const program = { dir: copyOfProgram(repo, "_npx/0a1b/dist"), node };
  await install(repo, { program });
  fs.rmSync(repo.path(`.git/commitbrief/${part}`), { recursive: true });
  const { status, stderr } = commit(repo);
  expect(status).toBe(1);
  expect(stderr).toMatch(/could not run.*is missing.*install-hooks.*uninstall-hooks/s);
  await install(repo, { program });
  expect(commit(repo).status).toBe(0);
});

test.for([
  { file: ".git/commitbrief/bin/commitbrief", shares: [0, 0.01, 0.3, 0.7, 0.998] },
  { file: ".git/commitbrief/program/*/gate.cjs", shares: [0, 0.01, 0.5, 0.998] },
  { file: ".git/commitbrief/program/*/gate-program-*", shares: [0, 0.5] },
  { file: ".git/hooks/pre-*[th]", shares: [0.2, 0.5, 0.9] },
])("$file, empty or cut, stops commits and pushes until it is installed again", async ({ file, shares }) => {
  const repo = newRepoWithOrigin();
  repo.script(".git/hooks/pre-push", "cat > /dev/null");
  const program = { dir: copyOfProgram(repo, "_npx/0a1b/dist"), node };
  await install(repo, { program });
  for (const share of shares) {
    for (const name of repo.run("sh", ["-c", `ls ${file}`]).stdout.match(/.+/g)) {
      fs.truncateSync(repo.path(name), Math.floor(fs.statSync(repo.path(name)).size * share));
    }
    for (const { status, stderr } of [commit(repo), repo.run("git", ["push", "origin", "main:other"])]) {
      expect([share, status, stderr]).toEqual([share, 1, expect.stringMatching(/install-hooks|syntax ?error/i)]);
    }
    expect((await repo.cli(["doctor"])).status).toBe(1);
    await install(repo, { program });
  }
  expect(commit(repo).status).toBe(0);
});

test("an empty file in the installation makes the launcher use its own copy", async () => {
  const repo = newRepo();
  const dir = copyOfProgram(repo, "lib/dist");
  await install(repo, { program: { dir, node } });
  fs.truncateSync(path.join(dir, "gate.cjs"));
  expectCommitsGuarded(repo);
});

test.for(["dash", "bash", "busybox"])("the hooks run under %s", async (shell, context) => {
  needPrograms(context, shell);
  const repo = newRepoWithOrigin();
  repo.script(".git/hooks/pre-commit", log("lint"));
  repo.script(".git/hooks/pre-push", "cat > /dev/null");
  await install(repo);
  const bin = pathWithoutNode(repo, { sh: locate(repo, shell) });
  for (const file of [".git/hooks/pre-commit", ".git/hooks/pre-push"]) {
    repo.write({ [file]: repo.read(file).replace("/bin/sh", `${bin}/sh`) }, 0o755);
  }
  repo.box.env.PATH = bin;
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual(["lint"]);
  expectPushesGuarded(repo);
  repo.git("push", "origin", "main");
});

test("shellcheck has nothing to say about the scripts", (context) => {
  needPrograms(context, "shellcheck");
  const hooks = new Sandbox().root.at(path.join(PROJECT, "hooks"));
  const scripts = fs.readdirSync(hooks.dir).filter((name) => name.endsWith(".sh"));
  expect(hooks.run("shellcheck", scripts)).toMatchObject({ status: 0, output: "" });
});
