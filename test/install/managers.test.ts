// The recipes, as `install-hooks` prints them, in the real tools.
import { expect, test } from "vitest";
import { newRepoWithOrigin } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";
import { needPrograms } from "../support/tools.ts";
import { expectCommitsGuarded, expectPushesGuarded, install, log, logged, uninstall } from "./support.ts";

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
  },
  "simple-git-hooks": {
    file: "package.json",
    config: JSON.stringify({ "simple-git-hooks": { "pre-commit": "./lint" } }),
    withRecipe(_, recipe) {
      const hooks = JSON.parse(`{${recipe}}`);
      return JSON.stringify({ "simple-git-hooks": { ...hooks, "pre-commit": `./lint && ${hooks["pre-commit"]}` } });
    },
    installArgs: [],
  },
  "pre-commit": {
    file: ".pre-commit-config.yaml",
    config: PRE_COMMIT_CONFIG,
    withRecipe: (config, recipe) => `${config}${recipe}\n`,
    installArgs: ["install", "-t", "pre-commit", "-t", "pre-push"],
  },
};

for (const [name, { file, config, withRecipe, installArgs }] of Object.entries(managers)) {
  test(`with ${name}, the gate works at once, and with the recipe it outlasts the next install`, async (context) => {
    needPrograms(context, name);
    const repo = newRepoWithOrigin();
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
    expect(await uninstall(repo)).toContain(`${file} still starts commitbrief`);
  });
}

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
