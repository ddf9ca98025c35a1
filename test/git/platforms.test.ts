// What macOS and Windows do differently, as far as it can be shown on any system.
import { symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseDiffArguments } from "../../src/git/diff-arguments.ts";
import { pathMatcher } from "../../src/git/path-filter.ts";
import { changesInDiff } from "../../src/git/user-diff.ts";
import { programToStart } from "../../src/support/search-path.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";

test("a repository that is opened through a link to one of its folders has its real root", async () => {
  const repo = newRepo();
  repo.seed({ "src/deep/a.js": "a\n" });
  symlinkSync(repo.path("src/deep"), repo.path("../link"));
  const { root, gitDir, commonDir, prefix } = await repo.at("../link").open();
  expect([root, gitDir, commonDir, prefix]).toEqual([repo.dir, repo.path(".git"), repo.path(".git"), "src/deep/"]);
});

test("an absolute path may reach the repository through a link", async () => {
  const repo = newRepo();
  repo.stage({ "src/a.js": "a\n", "b.js": "b\n" });
  symlinkSync(repo.dir, repo.path("../link"));
  const [repository, typed] = [await repo.open(), repo.path("../link/src")];
  expect(["src/a.js", "b.js"].filter(pathMatcher({ dirs: [typed] }, repository))).toEqual(["src/a.js"]);
  const changes = await changesInDiff(repository, parseDiffArguments(repository, ["--cached", "--", typed]));
  expect(changes).toMatchObject([{ path: "src/a.js" }]);
});

test("a name with a decomposed accent matches the one that git has stored", () => {
  expect(pathMatcher({ files: ["café.js".normalize("NFD")] })("café.js".normalize("NFC"))).toBe(true);
});

test("on Windows, a program is never taken from the current folder", () => {
  const { root } = new Sandbox();
  root.write({ "tools/git.exe": "" });
  const env = { Path: [".", "", `"${root.path("tools")}"`].join(path.delimiter) };
  expect(programToStart("git", env, "win32")).toBe(root.path("tools/git.exe"));
  expect(path.isAbsolute(programToStart("gh", env, "win32"))).toBe(true);
  expect(programToStart("git", env, "linux")).toBe("git");
});
