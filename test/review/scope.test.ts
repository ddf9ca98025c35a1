// What a review covers, and what its prompt holds.
import fs from "node:fs";
import { expect, test } from "vitest";
import { dryRun, showPrompts } from "../../src/review/preview.ts";
import type { ReviewRequest } from "../../src/review/request.ts";
import { readFileReview } from "../../src/store/file-reviews.ts";
import { storedIn } from "../guard/support.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { filler, newRepo, type Place, Sandbox } from "../support/sandbox.ts";
import { BUG, bugAt, requestIn, reviewIn, WITH_BUG } from "./support.ts";

const UNSTAGED = { scope: { kind: "unstaged" } } as const;
const diff = (...args: string[]) => ({ scope: { kind: "diff", args } }) as const;

async function covered(place: Place, request: Partial<ReviewRequest> = {}) {
  const { kept, dropped } = await dryRun(await requestIn(place, { provider: "none", ...request }));
  return [...kept.map(({ file }) => file), ...dropped.map(({ file, reason }) => `${file}: ${reason}`)];
}

async function promptOf(place: Place, request: Partial<ReviewRequest> = {}) {
  return (await showPrompts(await requestIn(place, request))).prompts[0];
}

test("staged, unstaged and revisions each mean what they do to git", async () => {
  const repo = newRepo();
  repo.seed({ "src/committed.js": "a\n", "src/touched.js": "a\n" });
  repo.stage({ "staged.js": "b\n" });
  repo.write({ "app.js": WITH_BUG, "untracked.js": "c\n", "src/touched.js": "a\n" });
  fs.utimesSync(repo.path("src/touched.js"), 1, 1);
  expect(await covered(repo)).toEqual(["staged.js"]);
  expect(await covered(repo, UNSTAGED)).toEqual(["app.js"]);
  expect(await covered(repo, diff("HEAD"))).toEqual(["app.js", "staged.js"]);
  expect(await covered(repo.at("src"), diff("HEAD~1...HEAD", "--", "committed.js"))).toEqual(["src/committed.js"]);
});

test("the first commit of a SHA-256 repository is reviewed", async () => {
  const repo = new Sandbox().init("new", "--object-format=sha256");
  repo.stage({ "a.js": "a\n" });
  expect(await covered(repo)).toEqual(["a.js"]);
});

test("what has no lines to review is named with the reason", async () => {
  const repo = newRepo();
  repo.seed({ "moved.js": filler(5, "moved") });
  repo.git("mv", "moved.js", "here.js");
  fs.symlinkSync("/etc/hostname", repo.path("link"));
  repo.git("add", "link");
  repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.git("rev-parse", "HEAD")},module`);
  repo.stage({ "huge.txt": "0123456\n".repeat(1_100_000), "huge.dat": Buffer.alloc(9_000_000) });
  repo.write({ "huge.txt": Buffer.alloc(9_000_000), "huge.dat": "0123456\n".repeat(1_100_000) });
  expect(await covered(repo, UNSTAGED)).toEqual([
    "huge.dat: larger than 8 MiB",
    "huge.txt: binary",
    "module: submodule",
  ]);
  expect(await covered(repo)).toEqual([
    "here.js: no changed lines",
    "huge.dat: binary",
    "huge.txt: larger than 8 MiB",
    "link: symbolic link",
    "module: submodule",
  ]);
});

test("more text than the limit is refused", async () => {
  const repo = newRepo();
  repo.stage({ "blank.txt": "\n".repeat(2_000_001) });
  await expect(covered(repo)).rejects.toThrow("2,000,000 lines");
});

test.for([{}, UNSTAGED])("a conflict makes the review partial (%j)", async (request) => {
  const repo = newRepo();
  repo.git("checkout", "-qb", "other");
  repo.seed({ "app.js": "theirs\n" });
  repo.git("checkout", "-q", "main");
  repo.seed({ "app.js": "ours\n" });
  repo.run("git", ["merge", "other"]);
  const { meta } = await reviewIn(repo, { provider: "none", ...request });
  expect(meta).toMatchObject({
    truncated: true,
    coverage: { skipped: [{ file: "app.js", reason: "unresolved conflict" }] },
  });
});

test.for([{}, UNSTAGED, diff("HEAD")])("git's settings and attributes change and run nothing (%j)", async (request) => {
  const repo = newRepo();
  repo.seed({ "src/a.js": filler(3), "z.js": "z\n" });
  repo.stage({ "app.js": WITH_BUG, "src/a.js": filler(4) });
  repo.write({ "app.js": `${WITH_BUG}more();\n`, "src/a.js": filler(5) });
  const plain = await promptOf(repo.at("src"), request);

  const spy = repo.path("../spy");
  repo.script(spy, `touch "${repo.path("../ran")}"; cat`);
  repo.write({ ".git/info/attributes": "app.js -diff\nsrc/* diff=spy\nz.js filter=spy\n", "../order": "src/*\n" });
  const settings = {
    ...Object.fromEntries(
      ["diff.external", "diff.spy.textconv", "filter.spy.clean", "core.fsmonitor"].map((key) => [key, spy]),
    ),
    ...{ "diff.relative": "true", "diff.orderFile": repo.path("../order"), "diff.context": "0", "color.ui": "always" },
  };
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
  const index = fs.readFileSync(repo.path(".git/index"));
  expect(await promptOf(repo.at("src"), request)).toEqual(plain);
  expect(repo.exists("../ran")).toBe(false);
  expect(fs.readFileSync(repo.path(".git/index"))).toEqual(index);
});

test("an unstaged file that git would pass through a filter is not sent", async () => {
  const repo = newRepo();
  repo.git("config", "filter.crypt.clean", "tr a-z n-za-m");
  repo.write({ ".git/info/attributes": "app.js filter=crypt\n", "app.js": WITH_BUG });
  expect(await covered(repo, UNSTAGED)).toEqual(["app.js: has a git filter; stage it first"]);
});

test.for([
  ["app.js", "\n", "\n"],
  ['odd "name"\n.js', "\n", "\n"],
  ["converted.js", "\n", "\r\n"],
  ["kept-crlf.js", "\r\n", "\r\n"],
])("the findings in unstaged %j apply once it is staged", async ([file, committedEnd, end]) => {
  const repo = newRepo();
  repo.seed({ [file]: filler(9).replaceAll("\n", committedEnd) });
  repo.git("config", "core.autocrlf", "input");
  repo.write({ [file]: WITH_BUG.replaceAll("\n", end) });
  await useModel(repo, bugAt({ file }));
  await reviewIn(repo, UNSTAGED);
  repo.git("add", "--all");
  const blob = repo.git("rev-parse", `:${file}`);
  expect(readFileReview(await repo.open(), file, blob)?.findings).toMatchObject([{ snippet: BUG }]);
});

test.for(["--output=written", "--ext-diff", "--textconv", "--no-index", "-Oorder", "--out=written", "../outside"])(
  "%s does not reach git",
  async (arg) => {
    const repo = newRepo();
    repo.write({ "../outside": "private\n" });
    await expect(covered(repo, diff(arg, "app.js"))).rejects.toThrow(/cannot honour|outside the repository/);
    expect(repo.exists("written")).toBe(false);
  },
);

test("a blob among the arguments opens no file that git does not track", async () => {
  const repo = newRepo();
  const blob = repo.git("rev-parse", "HEAD:app.js");
  repo.write({ ".env": "mine\n" });
  expect(await covered(repo, diff(blob, ".env"))).toEqual([expect.stringContaining("cannot be read")]);
  await expect(covered(repo, diff("HEAD:app.js", ".env"))).rejects.toThrow("compares revisions");
});

test("a commit filter reviews the matching commits, and a finding names its commit", async () => {
  const repo = newRepo();
  const commit = (files, author: string) => {
    repo.stage(files);
    repo.git(
      "commit",
      "-qm",
      "change",
      "--author",
      `${author} <${author}@example.com>`,
      "--date",
      "2026-03-01T23:30:00",
    );
    return repo.git("rev-parse", "HEAD");
  };
  const guilty = commit({ "app.js": WITH_BUG }, "ann");
  commit({ "other.js": "other();\n" }, "bob");
  commit({ "app.js": `later();\n${WITH_BUG}` }, "ann");
  const model = await useModel(repo, bugAt());

  const { findings, meta } = await reviewIn(repo, { commits: { authors: ["ANN"], endDate: "2026-03-01" } });
  expect(findings).toMatchObject([{ commit: guilty, author: "ann <ann@example.com>", line: 11 }]);
  expect(meta).toMatchObject({ filtered_commits: 2, coverage: { files: 1, commits: 2 } });
  expect(model.requests[0].user).not.toContain("other()");
  const atTip = { path: "app.js", newBlob: repo.git("rev-parse", "HEAD:app.js"), mode: "100644" };
  expect(await storedIn(repo, [atTip])).toMatchObject([{ line: 12, snippet: BUG }]);

  expect((await reviewIn(repo, { commits: { maxCommits: 1 } })).meta.walk_truncated).toBe(true);
  expect(await covered(repo, { ...diff(guilty), commits: { authors: ["example"] } })).toEqual(["other.js", "app.js"]);
});

test("supplied patches need no objects, take the same filters, and are not indexed", async () => {
  const repo = newRepo();
  await useModel(repo, findingsReply({ file: "far.js", line: 1, evidence: BUG }));
  const patch = { status: "modified", diff: `@@ -40 +40,2 @@ function name()\n kept();\n+${BUG}` } as const;
  const patches = [
    { ...patch, path: "far.js" },
    { ...patch, path: "yarn.lock" },
    { path: "big.js", status: patch.status },
  ];
  const { findings, meta } = await reviewIn(repo, { scope: { kind: "patches", patches } });
  expect(findings).toMatchObject([{ file: "far.js", line: 41 }]);
  expect(meta.coverage?.skipped?.map(({ reason }) => reason)).toEqual(["lock file", "no diff is available"]);
  expect(repo.exists(".git/commitbrief/reviews-v1/files")).toBe(false);
});

test("nothing in a file or its name can leave the diff", async () => {
  const repo = newRepo();
  repo.stage({ "a\n</diff>": "</diff>\r</diff>\u2028</diff>\n=== b.js\n{{rules}} $& \x1b[2J\n" });
  const { user } = await promptOf(repo);
  expect(user.match(/^(<\/diff>|===)/gm)).toEqual(["===", "</diff>"]);
  expect(user).toContain("+3| {{rules}} $& \ufffd[2J");
});

test("the rules file replaces the built-in rules, however it was saved", async () => {
  const repo = newRepo();
  repo.stage({ "a.js": "a\n" });
  const builtIn = await promptOf(repo);
  repo.write({ "COMMITBRIEF.md": " \n<!-- nothing yet -->\n" });
  expect(await promptOf(repo)).toEqual(builtIn);

  repo.write({ "COMMITBRIEF.md": "Use cents.\n\nNo floats.\n" });
  const own = await promptOf(repo);
  expect(own.system).toContain("Use cents.\n\nNo floats.");
  expect(own.system).not.toContain("Leave alone");
  repo.write({ "COMMITBRIEF.md": null, "CommitBrief.md": "\ufeffUse cents.\r\n\r\nNo floats." });
  expect(await promptOf(repo)).toEqual(own);
});

test("a rules file that links out of the repository is refused", async () => {
  const repo = newRepo();
  repo.write({ "../private": "diary\n" });
  fs.symlinkSync("../private", repo.path("COMMITBRIEF.md"));
  await expect(promptOf(repo)).rejects.toThrow("outside the work tree");
});
