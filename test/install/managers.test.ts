// The recipes, as `install-hooks` prints them, in the real tools.
import fs from "node:fs";
import { expect, test } from "vitest";
import { newRepoWithOrigin } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { needPrograms } from "../support/tools.ts";
import { commit, expectCommitsGuarded, expectPushesGuarded, install, log, logged, uninstall } from "./support.ts";

const PRE_COMMIT_CONFIG = `repos:
    - repo: local
      hooks:
        - { id: lint, name: lint, entry: ./lint, language: script, always_run: true, stages: [pre-commit] }
`;

const managers = {
  lefthook: {
    file: "lefthook.yml",
    config: "commit-msg:\n  commands:\n    lint:\n      run: ./lint\n",
    withRecipe: (config, recipe) => `${config}${recipe.replace(/^ {4}/gm, "")}\n`,
    installArgs: ["install"],
    skip: { LEFTHOOK: "0" },
  },
  "simple-git-hooks": {
    file: "package.json",
    config: JSON.stringify({ "simple-git-hooks": { "pre-commit": "./lint" } }),
    withRecipe(_, recipe) {
      const hooks = JSON.parse(`{${recipe}}`);
      return JSON.stringify({ "simple-git-hooks": { ...hooks, "pre-commit": `./lint && ${hooks["pre-commit"]}` } });
    },
    installArgs: [],
    skip: { SKIP_SIMPLE_GIT_HOOKS: "1" },
  },
  "pre-commit": {
    file: ".pre-commit-config.yaml",
    config: PRE_COMMIT_CONFIG,
    withRecipe: (config, recipe) => `${config}${recipe}\n`,
    installArgs: ["install", "-t", "pre-commit", "-t", "pre-push"],
    skip: { SKIP: "lint,commitbrief-pre-commit" },
  },
};

for (const [name, { file, config, withRecipe, installArgs, skip }] of Object.entries(managers)) {
  test(`with ${name}, the gate works at once, and with the recipe it outlasts the next install`, async (context) => {
    needPrograms(context, name);
    const first = newRepoWithOrigin();
    const repo = first.at("../C: drive");
    fs.renameSync(first.dir, repo.dir);
    const runManager = () => expect(repo.run(name, installArgs).status).toBe(0);
    repo.script("lint", log("lint"));
    repo.seed({ [file]: config });
    runManager();

    const said = await install(repo);
    expect(said).toContain(`Add this to ${file}`);
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["lint"]);

    repo.seed({ [file]: withRecipe(config, said.split("\n\n").at(-1)) });
    runManager();
    expectCommitsGuarded(repo);
    expect(logged(repo)).toEqual(["lint"]);
    expect(await install(repo)).not.toContain("Add this");
    expect(repo.run("grep", ["-rl", "Written by .commitbrief", ".git/hooks"]).stdout).toBe("");
    expectPushesGuarded(repo);
    repo.git("push", "--set-upstream", "origin", "main");
    repo.seed({ "deleted.js": leakLine() });
    repo.seed({ "deleted.js": null });
    expect(repo.run("git", ["push"]).output).toContain("deleted.js:1");
    expect((await repo.cli(["doctor"])).status).toBe(0);
    expect((await repo.cli(["doctor"], { env: skip })).stdout).toContain(`Unset ${Object.keys(skip)}`);

    // In a linked worktree git names its directory by an absolute path, which on Windows has a drive letter.
    repo.git("worktree", "add", "../linked");
    repo.at("../linked").script("lint", "true");
    expectCommitsGuarded(repo.at("../linked"));

    expect(await uninstall(repo)).toContain(`${file} still starts commitbrief`);
    repo.stage({ "clean.js": "" });
    const { status, output } = commit(repo);
    expect([status, output]).toEqual([1, expect.stringContaining("commitbrief is not installed here")]);
    expect(output).not.toContain("not found");
  });
}

async function repoWithRecipe(name: string, recipeFile = managers[name].file) {
  const { file, config, withRecipe, installArgs } = managers[name];
  const repo = newRepoWithOrigin();
  repo.script("lint", "true");
  repo.seed({ [file]: config });
  const recipe = (await install(repo)).split("\n\n").at(-1);
  repo.seed({ [recipeFile]: withRecipe(config, recipe) });
  repo.run(name, installArgs);
  await install(repo);
  return repo;
}

test("pre-commit run checks what is staged, and with --all-files every file", async (context) => {
  needPrograms(context, "pre-commit");
  const repo = await repoWithRecipe("pre-commit");
  const old = leakLine();
  repo.seed({ "-old.js": old });
  expect(repo.run("pre-commit", ["run", "--all-files"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("-old.js:1"),
  });
  repo.stage({ "-old.js": `${old}\nmore();\n` });
  expect(repo.run("pre-commit", ["run"]).status).toBe(0);
  expect(repo.run("pre-commit", ["run", "--all-files"]).status).toBe(1);
  expect(commit(repo).status).toBe(0);
  expect(repo.run("pre-commit", ["run", "--files", "app.js"]).status).toBe(0);
});

test("doctor reads lefthook-local.yml, and tells what makes lefthook skip or race the check", async (context) => {
  needPrograms(context, "lefthook");
  const repo = await repoWithRecipe("lefthook", "lefthook-local.yml");
  const doctor = async () => (await repo.cli(["doctor"])).stdout;
  expect(await doctor()).toMatch(/pre-commit runs through lefthook.*All is well/s);
  // A new branch is checked from where it leaves the remote's history.
  repo.seed({ "old.js": leakLine() });
  repo.git("push", "--no-verify", "origin", "main");
  repo.git("push", "origin", "main:other");

  repo.write({ "lefthook.yml": "pre-commit:\n  parallel: true\n" });
  expect(await doctor()).toContain("! With pre-commit.parallel in lefthook.yml");
  repo.write({ "lefthook.yml": "pre-push:\n  commands:\n    commitbrief:\n      skip: true\n" });
  expect(await doctor()).toContain("✗ pre-push.commands.commitbrief.skip in lefthook.yml");
});

test("doctor finds a lefthook job that was written by hand and does not always check", async (context) => {
  needPrograms(context, "lefthook");
  const repo = await repoWithRecipe("lefthook");
  const [onCommit, onPush] = ["pre-commit", "pre-push"].map((hook) => ({ run: `commitbrief hook ${hook}` }));
  const failures = async (commitJob, pushJob = { ...onPush, use_stdin: true }) => {
    const config = {
      "pre-commit": { jobs: [{ run: "lint", glob: "*.js" }, commitJob] },
      "pre-push": { jobs: [pushJob] },
    };
    repo.write({ "lefthook.yml": JSON.stringify(config) });
    return (await repo.cli(["doctor"])).stdout.match(/✗.*/g)?.join();
  };
  expect(await failures(onCommit)).toBeUndefined();
  expect(await failures({ glob: "*.ts", group: { jobs: [onCommit] } })).toContain("pre-commit.jobs.1.glob");
  expect(await failures(onCommit, onPush)).toContain("lefthook keeps the refs");
  expect(await failures(onPush, onCommit)).toContain("does not start the check under pre-commit");
});

test("doctor finds what keeps pre-commit from running our hook", async (context) => {
  needPrograms(context, "pre-commit");
  const repo = await repoWithRecipe("pre-commit");
  const { file } = managers["pre-commit"];
  const config = repo.read(file);
  const doctorAfter = async (from, to) => {
    repo.write({ [file]: config.replace(from, to) });
    return (await repo.cli(["doctor"])).stdout;
  };
  expect(await doctorAfter("stages: [pre-push]", "stages: [push, manual]")).toContain("All is well");
  expect(await doctorAfter("stages: [pre-push]", "stages: [manual]")).toMatch(/✗.*leave out pre-push/);
  expect(await doctorAfter("always_run: true\n", "types: [python]\n")).toMatch(/✗.*when no file matches/);
});

test.for(["pre-commit", "prek"])("commits go on after %s has installed itself over our hook", async (name, context) => {
  needPrograms(context, name);
  const repo = newRepoWithOrigin();
  repo.script("lint", log("lint"));
  repo.seed({ ".pre-commit-config.yaml": PRE_COMMIT_CONFIG });
  repo.run(name, ["install"]);
  await install(repo);
  repo.run(name, ["install"]);
  expectCommitsGuarded(repo);
  expect(logged(repo)).toEqual(["lint"]);
  expect((await repo.cli(["doctor"])).status).toBe(0);
});

test("a hook that pre-commit had set aside survives its next install over ours", async (context) => {
  needPrograms(context, "pre-commit");
  const repo = newRepoWithOrigin();
  repo.script(".git/hooks/pre-commit", log("mine"));
  const mine = repo.read(".git/hooks/pre-commit");
  repo.run("pre-commit", ["install"]);
  await install(repo);
  repo.run("pre-commit", ["install"]);
  await uninstall(repo);
  expect(repo.read(".git/hooks/pre-commit.legacy")).toBe(mine);
});
