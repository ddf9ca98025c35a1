// Real commits through the installed hook: the ways in which git calls it.
import { createPublicKey, randomBytes, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { installHooks, repoWithHooks } from "../support/hooks.ts";
import { filler, PROJECT, Sandbox } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { commitBlocked, commitPasses, loseObject } from "./verdicts.ts";

test("a block names file, line and pattern, repeats nothing, and leaves all work as it was", () => {
  const repo = repoWithHooks();
  const secrets = Object.entries(fake).map(([kind, make]) => [`${kind}.txt`, make()]);
  repo.stage(Object.fromEntries(secrets.map(([file, secret]) => [file, `first line\n${secret}\n`])));
  repo.write({ "app.js": filler(12), "draft.txt": "untracked" });
  const state = () => [
    repo.git("status", "--short"),
    repo.git("ls-files", "--stage"),
    repo.git("diff"),
    repo.git("stash", "list"),
  ];
  const before = state();

  const output = commitBlocked(repo, "GitHub");
  for (const [file, secret] of secrets) {
    expect(output).toContain(`${file}:2`);
    expect(repeatsSecret(output, secret)).toBe(false);
  }
  expect(state()).toEqual(before);
});

test("hashes, ids, public keys and bare prefixes pass", () => {
  const repo = repoWithHooks();
  const integrity = `sha512-${randomBytes(64).toString("base64")}`;
  repo.stage({
    "ids.json": JSON.stringify({ revision: repo.git("rev-parse", "HEAD"), request: randomUUID(), integrity }),
    "key.pub": createPublicKey(fake.pem()).export({ type: "spki", format: "pem" }),
    "notes.md": "Look for ghp_, sk_live_ and AKIA.\n",
  });
  expect(commitPasses(repo)).toContain("no new secrets in 3 files");
});

test.each(["sha1", "sha256"])("the first commit is judged, and so is the second, with %s ids", (format) => {
  const repo = new Sandbox().init("fresh", `--object-format=${format}`);
  installHooks(repo);
  for (const file of ["first.js", "second.js"]) {
    repo.stage({ [file]: leakLine() });
    commitBlocked(repo, `${file}:1`);
    repo.stage({ [file]: filler(1) });
    commitPasses(repo);
  }
});

test("the index counts, not the working copy", () => {
  const repo = repoWithHooks();
  repo.stage({ "app.js": leakLine() });
  repo.write({ "app.js": filler(11) });
  commitBlocked(repo, "The working copy no longer has it");
  repo.git("add", "app.js");
  repo.write({ "app.js": leakLine(), "untracked.js": leakLine() });
  commitPasses(repo);
});

test("commit -a and commit PATH are judged by what they would commit", () => {
  const repo = repoWithHooks();
  repo.write({ "app.js": filler(10) + leakLine() });
  expect(commitBlocked(repo, "app.js:11", "--all")).not.toContain("git restore");
  commitBlocked(repo, "app.js:11", "app.js");

  repo.write({ "app.js": filler(11) });
  commitPasses(repo, "--all");
  repo.write({ "app.js": filler(12) });
  repo.stage({ "not-now.js": leakLine() });
  commitPasses(repo, "app.js");
  expect(repo.git("show", "HEAD:app.js")).toBe(filler(12).trim());
});

test("an amend may take a secret out, and may not put one in", () => {
  const repo = repoWithHooks();
  repo.seed({ "db.js": filler(1) + leakLine() });
  repo.stage({ "db.js": filler(1) });
  commitPasses(repo, "--amend");
  repo.stage({ "db.js": filler(1) + leakLine() });
  commitBlocked(repo, "db.js:2", "--amend");
});

test("a merge answers for its resolution, not for what the other side had", () => {
  const repo = repoWithHooks();
  const theirs = leakLine();
  repo.git("switch", "--quiet", "--create", "other");
  repo.seed({ "app.js": filler(3, "theirs") + theirs, "brought.js": leakLine() });
  repo.git("switch", "--quiet", "main");
  repo.seed({ "app.js": filler(3, "ours") });
  repo.run("git", ["merge", "other"]);

  repo.stage({ "app.js": filler(3, "both") + theirs + leakLine() });
  const output = commitBlocked(repo, "adds 1 secret.\n\n  app.js:5");
  expect(output).not.toContain("git restore");
  repo.stage({ "app.js": filler(3, "both") + theirs });
  commitPasses(repo);
});

test("a moved file passes with its old secret, and not with a new one", () => {
  const repo = repoWithHooks();
  const legacy = filler(30) + leakLine();
  repo.seed({ "one.js": legacy });
  repo.git("mv", "one.js", "two.js");
  repo.git("update-index", "--chmod=+x", "two.js");
  commitPasses(repo);
  repo.stage({ "two.js": null, "three.js": legacy + filler(1, "more") });
  commitPasses(repo);
  repo.stage({ "three.js": null, "four.js": legacy + leakLine() });
  commitBlocked(repo, "adds 1 secret.\n\n  four.js:32");
});

test.each([
  ["with spaces and other scripts", "my docs/año 設定.txt", "my docs/año 設定.txt:1"],
  ["that git quotes", 'a"b\\c\td\ne.txt', 'a"b\\c d e.txt:1'],
  ["with a terminal escape", "\x1b[2Jx.txt", "\ufffd[2Jx.txt:1"],
])("a file name %s is judged and shown as text", (_, file, shown) => {
  const repo = repoWithHooks();
  repo.stage({ [file]: leakLine() });
  commitBlocked(repo, shown);
  repo.stage({ [file]: filler(1) });
  commitPasses(repo);
});

test("no diff setting, attribute or replace ref changes what is judged", () => {
  const repo = repoWithHooks();
  repo.box.home.write({ shown: leakLine() });
  repo.seed({ ".gitattributes": "*.enc diff=reveal\n*.nb diff=hide\n*.dat binary\n" });
  fs.appendFileSync(
    repo.box.home.path(".gitconfig"),
    `[diff]\nnoprefix = true\nmnemonicPrefix = true\nexternal = true\nrenames = false\nrelative = true\n[color]\nui = always
     [core]\nabbrev = 5\n[diff "reveal"]\ntextconv = cat ~/shown\n[diff "hide"]\ntextconv = true\n`,
  );
  repo.stage({ "vault.enc": "ciphertext\n" });
  commitPasses(repo);

  repo.stage({ "study.nb": leakLine(), "export.dat": leakLine(), "replaced.js": leakLine() });
  repo.git("replace", repo.git("rev-parse", ":replaced.js"), repo.git("rev-parse", ":app.js"));
  commitBlocked(repo, "adds 3 secrets");
});

test("a submodule and a link are committed as pointers", () => {
  const repo = repoWithHooks();
  const library = repo.box.init("library");
  library.seed({ "inside.js": leakLine() });
  repo.git("submodule", "--quiet", "add", library.dir, "library");
  fs.symlinkSync(library.path("inside.js"), repo.path(".env"));
  repo.git("add", ".env");
  commitPasses(repo);
});

test("a commit too large for the launcher's feed is still judged to its last file", () => {
  const repo = repoWithHooks();
  repo.stage({ "a.txt": "f(1); ".repeat(3_000_000), "z.js": `${"f(1);".repeat(400_000)}${leakLine()}` });
  commitBlocked(repo, "z.js:1");
});

test("a linked worktree is judged by its own index and config, from any folder", () => {
  const repo = repoWithHooks();
  repo.git("worktree", "add", "--quiet", "../linked");
  const linked = repo.at("../linked");
  linked.stage({ "deep/key.js": leakLine() });
  commitBlocked(linked.at("deep"), "deep/key.js:1");
  linked.write({ ".commitbriefrc.yml": "guard: { secret_allow: [{ path: deep/, reason: test }] }" });
  expect(commitPasses(linked.at("deep"))).toContain("1 excused");
});

test("a fault stops the commit with its cause", () => {
  const repo = repoWithHooks();
  repo.stage({ "lost.js": filler(2, "lost") });
  loseObject(repo, ":lost.js");
  const { status, output } = repo.run(".git/hooks/pre-commit", []);
  expect(status).toBe(2);
  expect(output).toContain("does not have the content of lost.js");
  expect(output).not.toMatch(/no new secrets|\n\s+at /);
});

test("a code cache that is damaged or another Node's is replaced, and a sound one is kept", () => {
  const repo = repoWithHooks();
  const cache = repo.path(".git/commitbrief/snapshots/gate.v8");
  repo.stage({ "db.js": leakLine() });
  commitBlocked(repo, "db.js:1");
  const damaged = fs.readFileSync(cache);
  fs.writeFileSync(cache, damaged.fill(7, damaged.length >> 2, damaged.length >> 1));
  commitBlocked(repo, "db.js:1");
  expect(fs.readFileSync(cache).equals(damaged)).toBe(false);
  const { ino } = fs.statSync(cache);
  commitBlocked(repo, "db.js:1");
  expect(fs.statSync(cache).ino).toBe(ino);

  // V8 would take the bytecode of another release of the same Node line, and run it wrongly.
  const otherRelease = repo.box.root.at("other-release");
  otherRelease.write({ "as.cjs": 'Object.defineProperty(process, "version", { value: "v20.0.0" });' });
  const args = ["--require", otherRelease.path("as.cjs"), path.join(PROJECT, "dist/gate.cjs"), "pre-commit"];
  expect(repo.run(process.execPath, args, { env: { COMMITBRIEF_STATE_DIR: ".git/commitbrief" } }).status).toBe(1);
  expect(fs.statSync(cache).ino).not.toBe(ino);
});
