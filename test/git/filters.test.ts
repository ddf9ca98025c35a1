import { describe, expect, test } from "vitest";
import { loadIgnoreRules } from "../../src/config/ignore-file.ts";
import { workTreeFiles } from "../../src/config/project-files.ts";
import { selectCommits } from "../../src/git/commit-filter.ts";
import type { CommitFilter } from "../../src/git/filters.ts";
import { pathMatcher } from "../../src/git/path-filter.ts";
import { Sandbox } from "../support/sandbox.ts";

test("commit filters", async () => {
  const repo = new Sandbox().init("project");
  const commit = (message: string, author: string, localTime: string) =>
    repo.git(
      "commit",
      "--quiet",
      "--allow-empty",
      "-m",
      message,
      "--author",
      author,
      "--date",
      new Date(localTime).toISOString(),
    );
  commit("first", "Émile <emile@one.example>", "2026-03-01T00:00:00");
  commit("second\n\nMends Billing (a+b)", "Noor <noor@two.example>", "2026-03-02T23:59:59");
  repo.git("switch", "--quiet", "--create", "done");
  commit("third", "Noor <noor@two.example>", "2026-03-03T00:00:00");
  repo.git("switch", "--quiet", "--create", "feature/billing");
  commit("unmerged", "Émile <emile@one.example>", "2026-03-04T12:00:00");
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--quiet", "--no-ff", "-m", "merge", "done");

  const repository = await repo.open();
  const select = async (filter: CommitFilter, ...revisions: string[]) =>
    (await selectCommits(repository, revisions, filter)).commits.map(({ message }) => message.split("\n")[0]).join(" ");
  expect(await select({})).toBe("third second first");
  expect(await select({ merges: true, maxCommits: 2 })).toBe("merge third");
  expect(await select({ authors: ["éMILE"] }, "--all")).toBe("unmerged first");
  expect(await select({ authors: ["one.example", "noor"], committers: ["DEV"] })).toBe("third second first");
  expect(await select({ authors: ["noor"], committers: ["noor"] })).toBe("");
  expect(await select({ startDate: "2026-03-01", endDate: "2026-03-02" })).toBe("second first");
  expect(await select({ startDate: "2026-03-03" })).toBe("third");
  expect(await select({ text: "(A+B)" })).toBe("second");
  expect(await select({ text: "billing" })).toBe("unmerged second");
  expect(await select({ text: "billing" }, "main")).toBe("second");
  expect(await selectCommits(repository, [], { authors: ["noor"], maxCommits: 1 })).toMatchObject({
    walked: 2,
    truncated: true,
  });
  await expect(select({ endDate: "2026-13-01" })).rejects.toThrow("not a date");
  await expect(select({ startDate: "2026-03-02", endDate: "2026-03-01" })).rejects.toThrow("is after");
});

describe("path filters", () => {
  const files = ["a.ts", "src/a.ts", "src/[id].ts", "src/deep/b.js", "srcs/c.js", "lib/src/d.js"];

  test.each([
    [{ files: ["a.ts"] }, "", "a.ts"],
    [{ files: ["*.ts"] }, "", "a.ts src/a.ts src/[id].ts"],
    [{ files: ["src/[id].ts"] }, "", "src/[id].ts"],
    [{ files: ["/a.ts", "/repo/srcs/c.js"] }, "", "a.ts srcs/c.js"],
    [{ dirs: ["src/"] }, "", "src/a.ts src/[id].ts src/deep/b.js"],
    [{ dirs: ["**/src"], excludeFiles: ["*.ts"] }, "", "src/deep/b.js lib/src/d.js"],
    [{ files: ["src/deep/b.js"], excludeDirs: ["src"] }, "", ""],
    [{ dirs: ["."], excludeDirs: ["deep"] }, "src/", "src/a.ts src/[id].ts"],
    [{ files: ["../a.ts", "deep/*.js", "srcs/c.js"] }, "src/", "a.ts src/deep/b.js srcs/c.js"],
    [{ files: ["./*.ts"] }, "src/", "src/a.ts src/[id].ts"],
  ])("%j from '%s'", (filter, prefix, kept) => {
    expect(files.filter(pathMatcher(filter, { root: "/repo", prefix })).join(" ")).toBe(kept);
  });

  test("a path outside the repository is refused", () => {
    expect(() => pathMatcher({ dirs: ["../other"] }, { root: "/repo", prefix: "" })).toThrow("not in this repository");
  });
});

test("the ignore file adds to the built-in ignores and restores from them, however it is saved", async () => {
  const repo = new Sandbox().init("project");
  repo.write({ ".commitbriefignore": "\ufeffdocs/\r\n\r\n# ours\r\n!vendor/ours/\r\n!go.sum  \r\n" });
  const files = ["docs/a.md", "vendor/x/a.go", "vendor/ours/deep/a.go", "go.sum", "web/yarn.lock", "app.js", "..."];
  const reasons = [".commitbriefignore", "vendored", undefined, undefined, "lock file", undefined, undefined];
  expect(files.map(loadIgnoreRules(workTreeFiles(await repo.open())))).toEqual(reasons);
});
