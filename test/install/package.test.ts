import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { builtPackage, MANIFEST, registryEnv } from "../support/package.ts";
import { newRepo, newRepoWithOrigin, PROJECT } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";
import { commit, expectCommitsGuarded, expectPushesGuarded } from "./support.ts";

test("the packed tarball installs offline, with husky and the licences of what it bundles", () => {
  const repo = newRepo();
  const source = builtPackage(repo.at("../source"));
  const prefix = repo.at("../prefix");
  source.run("npm", ["pack"]);
  const tarball = source.path(`commitbrief-${MANIFEST.version}.tgz`);
  const installed = repo.run("npm", ["install", "--global", "--offline", "--prefix", prefix.dir, tarball]);
  expect(installed.status, installed.output).toBe(0);

  expect(repo.run(prefix.path("bin/commitbrief"), ["install-hooks", "--manager", "husky"]).status).toBe(0);
  expectCommitsGuarded(repo);
  const licences = prefix.read("lib/node_modules/commitbrief/dist/THIRD-PARTY-LICENSES.txt");
  expect(licences).toMatch(/^commander \S+ \(MIT\)\n\n.*Permission is hereby granted/ms);
});

// pre-commit installs a hook with `npm install --global <git URL>`, which is the hardest way in for scripts/prepare.mjs.
test("pre-commit builds the project from a git URL, and its hooks guard commits and pushes", {
  timeout: 600_000,
}, async (context) => {
  needPrograms(context, "pre-commit");
  const repo = newRepoWithOrigin();
  const source = repo.box.init("source");
  const unneeded = /^(\.git|\.cache|node_modules|dist|test|fixtures|eval\/(corpus|toolchains))$/;
  fs.cpSync(PROJECT, source.dir, { recursive: true, filter: (file) => !unneeded.test(path.relative(PROJECT, file)) });
  source.git("add", "--all");
  commit(source);
  const hooks = [{ id: "commitbrief-pre-commit" }, { id: "commitbrief-pre-push" }];
  const repos = [{ repo: source.dir, rev: source.git("rev-parse", "HEAD"), hooks }];
  repo.seed({ ".pre-commit-config.yaml": JSON.stringify({ default_language_version: { node: "system" }, repos }) });

  repo.box.env.PRE_COMMIT_HOME = repo.box.home.path("pre-commit");
  const args = ["install", "--install-hooks", "-t", "pre-commit", "-t", "pre-push"];
  const built = await repo.runAsync("pre-commit", args, { env: registryEnv(repo) });
  expect(built.status, built.output).toBe(0);
  expectCommitsGuarded(repo);
  expectPushesGuarded(repo);
  const sources = repo.box.home.run("sh", [
    "-c",
    "cat pre-commit/*/node_env*/lib/node_modules/commitbrief/installed-from.txt",
  ]);
  expect(sources.stdout).toMatch(/^git\+file:[^#]+\n$/);
});
