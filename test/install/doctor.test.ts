import fs from "node:fs";
import { expect, test } from "vitest";
import { examine } from "../../src/install/doctor/examine.ts";
import { newRepo, type Place } from "../support/sandbox.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { expectCommitsGuarded, install, runHusky } from "./support.ts";

async function found(repo: Place, status: string, env = {}) {
  const sections = await examine({ cwd: repo.dir, env: { ...repo.box.env, ...env } });
  const checks = Object.values(sections)
    .flat()
    .filter((check) => check.status === status);
  return checks.map((check) => `${check.text} ${check.fix ?? ""}`).join("\n");
}

test("the command exits 1 until the hooks are installed, and never shows a key", async () => {
  const repo = newRepo();
  const env = { ANTHROPIC_API_KEY: fake.github() };
  expect(await repo.cli(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("install-hooks") });
  await install(repo);
  const { status, output } = await repo.cli(["doctor"], { env });
  expect([status, output]).toEqual([0, expect.stringMatching(/key in ANTHROPIC_API_KEY.*All is well/s)]);
  expect(repeatsSecret(output, env.ANTHROPIC_API_KEY)).toBe(false);
});

const faults = {
  "is not executable": (repo) => fs.chmodSync(repo.path(".git/hooks/pre-push"), 0o644),
  "git looks in elsewhere": (repo) => repo.git("config", "core.hooksPath", "elsewhere"),
  "does not start the check": (repo) => repo.script(".git/hooks/pre-commit", "true"),
  "is missing, so the hooks block": (repo) => repo.write({ ".git/commitbrief/bin/commitbrief": null }),
  "was edited or damaged": (repo) =>
    repo.write({ ".git/hooks/pre-commit": repo.read(".git/hooks/pre-commit").replace("{", "exit\n{") }, 0o755),
  "pre-commit is not installed": (repo) => repo.write({ ".git/hooks/pre-commit": null }),
  "is damaged": (repo) => repo.run("sh", ["-c", "rm .git/commitbrief/program/*/gate.cjs"]),
};
test.for(Object.keys(faults))("finds a hook that %s, and installing again mends it", async (words) => {
  const repo = newRepo();
  await install(repo);
  faults[words](repo);
  expect(await found(repo, "failure")).toContain(words);
  await install(repo);
  expect(await found(repo, "failure")).toBe("");
});

test("finds what keeps husky from running, in a teammate's clone that has only the committed lines", async () => {
  const first = newRepo();
  runHusky(first);
  await install(first);
  first.git("add", ".husky");
  first.git("commit", "-m", "guard");
  first.git("clone", "--quiet", ".", "../teammate");
  const repo = first.at("../teammate");
  runHusky(repo);
  expect(await found(repo, "failure")).toContain("finds no commitbrief");
  repo.script("node_modules/.bin/commitbrief", "true");
  expect(await found(repo, "failure")).toBe("");
  expect(await found(repo, "warning")).toContain("a new worktree");
  repo.git("worktree", "add", "../linked");
  expect(await found(repo, "failure")).toMatch(/do not run in the worktree .*linked/);
  expect(await found(repo, "failure", { HUSKY: "0" })).toContain("Unset HUSKY");
  repo.write({ ".husky/pre-push": repo.read(".husky/pre-push").replaceAll("\n", "\r\n") });
  expect(await found(repo, "failure")).toContain("CRLF");
  fs.rmSync(repo.path(".husky/_"), { recursive: true });
  expect(await found(repo, "failure")).toContain(".husky/_ is missing");
});

test("looks into the other worktrees and the submodules, and notices a move", async () => {
  const repo = newRepo();
  repo.git("config", "core.hooksPath", ".githooks");
  repo.box.init("library").seed({ "a.js": "" });
  repo.git("submodule", "--quiet", "add", "../library", "vendor/the library");
  repo.git("worktree", "add", "../linked");
  await install(repo);
  expect(await found(repo, "failure")).toBe("");
  expect(await found(repo, "warning")).toContain("cd 'vendor/the library' && commitbrief install-hooks");
  await install(repo.at("vendor/the library"));
  expect(await found(repo, "warning")).toBe("");

  const moved = repo.at("../moved");
  fs.renameSync(repo.dir, moved.dir);
  expect(await found(moved, "warning")).toContain("has moved");
  moved.git("worktree", "repair");
  expect(await found(moved, "failure")).toMatch(/do not run in the worktree .*linked/);
  await install(moved);
  expect(await found(moved, "failure")).toBe("");
});

test("the worktrees of a bare clone are guarded too", async () => {
  const repo = newRepo();
  repo.git("clone", "--quiet", "--bare", ".", "../bare.git");
  const bare = repo.at("../bare.git");
  await install(bare);
  bare.git("worktree", "add", "../work");
  expect(await found(bare, "failure")).toContain("do not run in the worktree");
  await bare.cli(["install-hooks"]);
  expect(await found(bare, "failure")).toBe("");
  expectCommitsGuarded(repo.at("../work"));
});

test("--json gives every check, with the same exit code", async () => {
  const repo = newRepo();
  repo.write({ ".gitleaksignore": "a.js:generic-api-key:1\n*.js\n" });
  const { status, stdout } = await repo.cli(["doctor", "--json"]);
  const report = JSON.parse(stdout);
  expect([status, report]).toMatchObject([1, { schema: 1, ok: false, failures: 1, warnings: 1 }]);
  expect(report.checks).toContainEqual({
    section: "hooks",
    status: "failure",
    text: "The hooks are not installed.",
    fix: "Run: commitbrief install-hooks",
  });
  expect(await install(repo)).toMatch(/1 entry taken over.*no fingerprint/s);
});

test("warns when the hooks run another version", async () => {
  const repo = newRepo();
  repo.box.root.write({
    "dist/gate.cjs": 'console.error("commitbrief: passed")',
    "dist/cli.cjs": 'console.log("0.0.1")',
  });
  await install(repo, { program: { dir: repo.box.root.path("dist"), node: process.execPath } });
  expect(await found(repo, "warning")).toContain("The hooks run commitbrief 0.0.1");
});

test("lists the files that apply, what awaits trust and what has no effect", async () => {
  const repo = newRepo();
  repo.seed({ ".commitbriefrc.yml": "guard: { secret_scan: false }\noutput: { stream: true }\n" });
  expect(await found(repo, "ok")).toContain(".commitbriefrc.yml applies");
  expect(await found(repo, "warning")).toMatch(/guard\.secret_scan .* awaits trust.*commitbrief trust/);
  expect(await found(repo, "note")).toContain("output.stream in .commitbriefrc.yml has no effect");
});

test("a provider that was chosen needs its key, and one broken file does not hide another", async () => {
  const repo = newRepo();
  expect(await found(repo, "failure", { COMMITBRIEF_PROVIDER: "openai" })).toContain("OPENAI_API_KEY is not set");
  repo.write({ ".commitbriefrc.yml": "provder: x\n", ".commitbrief/policy.yml": "totl: 1\n" });
  expect(await found(repo, "failure")).toMatch(/not installed.*provder.*totl/s);
});
