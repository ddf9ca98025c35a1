import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { LIMIT_BYTES } from "../../src/audit/scan.ts";
import { filler, newRepo, type Place } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";
import { blockNaming, clone, judgeIndex, loseObject, PASS } from "./verdicts.ts";

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const old = leakLine();

describe("only added lines are judged", () => {
  test.each([
    ["edits around an old secret", old, filler(1, "above") + old + filler(1, "below"), PASS],
    ["a new secret under an old one", old, old + leakLine(), blockNaming("adds 1 secret.\n\n  a.js:2")],
    ["taking a secret out", filler(2) + old, filler(2), PASS],
    ["deleting its file", old, null, PASS],
    ["a line after an old secret in UTF-16", utf16(old), utf16(old + filler(1)), PASS],
    ["a new secret in UTF-16", utf16(filler(40)), utf16(filler(40) + leakLine()), blockNaming("a.js:41")],
    ["a secret among NUL bytes", "", `\0\x01\0binary\0 ${fake.github()} \0`, blockNaming("a.js:1")],
    ["a line that looks like a patch header", "", `++ ${fake.github()}\n`, blockNaming("a.js:1")],
    ["a private key that takes the place of another", fake.pem(), fake.pem(), blockNaming("a.js:1")],
  ])("%s", async (_, before, after, verdict) => {
    const repo = newRepo();
    repo.seed({ "a.js": before });
    repo.stage({ "a.js": after });
    expect(await judgeIndex(repo)).toMatchObject(verdict);
  });

  test("in a file so large that its two versions take turns in memory", async () => {
    const repo = newRepo();
    const padding = `${" ".repeat(999)}\n`.repeat(9000);
    repo.seed({ "a.js": old + padding });
    repo.stage({ "a.js": padding + old + leakLine() });
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("adds 1 secret.\n\n  a.js:9002"));
  });

  test("a copy of a file is new", async () => {
    const repo = newRepo();
    repo.seed({ "a.js": old });
    repo.stage({ "copy.js": old });
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("copy.js:1"));
  });

  test("a file that is only intended to be added is not", async () => {
    const repo = newRepo();
    repo.write({ "later.js": leakLine() });
    repo.git("add", "--intent-to-add", "later.js");
    expect(await judgeIndex(repo)).toMatchObject({ message: "commitbrief: no new secrets in 0 files." });
  });
});

test("no ignore rule narrows the hook", async () => {
  const repo = newRepo();
  const files = ["vendor/sdk.js", "dist/app.min.js", "package-lock.json", "ignored.js"];
  repo.stage({ ".commitbriefignore": "ignored.js\n", ...Object.fromEntries(files.map((file) => [file, leakLine()])) });
  expect(await judgeIndex(repo)).toMatchObject(blockNaming("adds 4 secrets"));
});

describe("excuses", () => {
  const comment = "// commitbrief-ignore: revoked\n";

  test("a comment covers its own line and the next, and is counted", async () => {
    const repo = newRepo();
    const crlf = (comment + leakLine()).replaceAll("\n", "\r\n");
    repo.stage({ "beside.js": `${leakLine().trim()} ${comment}`, "above.js": comment + leakLine(), "crlf.js": crlf });
    expect(await judgeIndex(repo)).toMatchObject({ ...PASS, message: expect.stringContaining("3 excused") });
    repo.stage({ "far.js": comment + filler(1) + leakLine() });
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("far.js:3"));
  });

  test("the allowance that a block suggests lets that secret through, and no other", async () => {
    const repo = newRepo();
    repo.stage({ "a.js": old });
    const [, fingerprint = ""] = /commitbrief allow (\w+)/.exec((await judgeIndex(repo)).message) ?? [];
    await repo.cli(["allow", fingerprint, "--reason", "revoked"]);
    expect(await judgeIndex(repo)).toMatchObject(PASS);
    repo.stage({ "a.js": leakLine() });
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("a.js:1"));
  });

  test("the baseline is honoured and counted", async () => {
    const repo = newRepo();
    repo.stage({ "a.js": old });
    await repo.cli(["leaks", "--staged", "--update-baseline"]);
    expect(await judgeIndex(repo)).toMatchObject({ ...PASS, message: expect.stringContaining("1 in the baseline") });
  });

  test("neither COMMITBRIEF_SKIP nor a lenient policy lets a secret through", async () => {
    const repo = newRepo();
    repo.write({ ".commitbrief/policy.yml": "version: 1\nrules: { allow: [sec.*] }\n" });
    expect((await judgeIndex(repo, { COMMITBRIEF_SKIP: "review" })).message).toContain("stored findings skipped");
    expect((await judgeIndex(repo, { COMMITBRIEF_SKIP: "secrets" })).message).toContain("COMMITBRIEF_SKIP ignored");
    repo.stage({ "a.js": old });
    expect(await judgeIndex(repo, { COMMITBRIEF_SKIP: "review,secrets" })).toMatchObject(blockNaming("a.js:1"));
  });
});

test("a pattern of the user's own blocks as soon as it is saved", async () => {
  const repo = newRepo();
  repo.stage({ "a.js": `use("INT-${"4817".repeat(2)}")\n` });
  expect(await judgeIndex(repo)).toMatchObject(PASS);
  repo.write({ ".commitbriefrc.yml": "guard: { secret_patterns: [{ name: Internal id, regex: 'INT-[0-9]{8}' }] }" });
  expect(await judgeIndex(repo)).toMatchObject(blockNaming("a.js:1  Internal id"));
});

describe("the commands that a block suggests do what it says", () => {
  const runLastCommand = (repo: Place, message: string) =>
    repo.run("sh", ["-c", message.match(/^ {4}git .*/gm)?.at(-1) ?? "false"]);

  test.each(["app.js", "it's $new.env", "--force"])("for %s", async (file) => {
    const repo = newRepo();
    repo.stage({ [file]: old });
    expect(runLastCommand(repo, (await judgeIndex(repo)).message).status).toBe(0);
    expect(await judgeIndex(repo)).toMatchObject(PASS);
    expect(repo.read(file)).toBe(old);
  });
});

describe("names", () => {
  test("a secret in a file's name blocks, and is not repeated", async () => {
    const repo = newRepo();
    const secret = fake.github();
    repo.stage({ [`keys/${secret}.txt`]: leakLine() });
    const verdict = await judgeIndex(repo);
    expect(verdict).toMatchObject(blockNaming("the name of keys/"));
    expect(repeatsSecret(verdict.message, secret)).toBe(false);

    loseObject(repo, `:keys/${secret}.txt`);
    await expect(judgeIndex(repo)).rejects.toSatisfy(({ message }) => !repeatsSecret(message, secret));
  });

  test("a name that is not UTF-8 is judged", async () => {
    const repo = newRepo();
    fs.writeFileSync(Buffer.concat([Buffer.from(repo.path("caf")), Buffer.from([0xe9])]), old);
    repo.git("add", "--all");
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("caf\ufffd:1"));
  });
});

test("a file over the limit blocks by name until its path is allowed", async () => {
  const repo = newRepo();
  repo.write({ "dump.bin": "" });
  fs.truncateSync(repo.path("dump.bin"), LIMIT_BYTES + 1);
  repo.git("-c", "core.compression=1", "add", "dump.bin");
  const verdict = await judgeIndex(repo);
  expect(verdict).toMatchObject(blockNaming("dump.bin  larger than 128 MiB"));
  expect(verdict.message).toContain('the path "dump.bin" to the list guard.secret_allow');
  repo.write({ ".commitbriefrc.yml": "guard: { secret_allow: [{ path: dump.bin }] }" });
  expect(await judgeIndex(repo)).toMatchObject({ ...PASS, message: expect.stringContaining("dump.bin not scanned") });
});

test("an LFS pointer is judged by the content that it stands for, or reported as not scanned", async () => {
  const repo = newRepo();
  const id = createHash("sha256").update(old).digest("hex");
  repo.stage({ "data.csv": `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize ${old.length}\n` });
  expect((await judgeIndex(repo)).message).toContain("data.csv not scanned (in Git LFS");
  repo.write({ [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: old });
  expect(await judgeIndex(repo)).toMatchObject(blockNaming("data.csv:1"));
});

describe("faults", () => {
  test("an index with a conflict has no verdict", async () => {
    const repo = newRepo();
    repo.git("branch", "other");
    repo.seed({ "app.js": "ours\n" });
    repo.git("switch", "--quiet", "other");
    repo.seed({ "app.js": "theirs\n" });
    repo.run("git", ["merge", "main"]);
    await expect(judgeIndex(repo)).rejects.toThrow("app.js has an unresolved conflict");
  });

  test("without the old version, every line counts as new", async () => {
    const repo = newRepo();
    repo.seed({ "a.js": old });
    repo.stage({ "a.js": old + filler(1) });
    loseObject(repo, "HEAD:a.js");
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("a.js:1"));
  });

  test("a lost HEAD is not taken for a first commit", async () => {
    const repo = newRepo();
    loseObject(repo, "HEAD");
    await expect(judgeIndex(repo)).rejects.toThrow("git diff-index failed");
  });

  test("a sparse, partial clone is judged without fetching", async () => {
    const source = newRepo();
    source.seed({ "far/edited.js": filler(20, "edited"), "far/dropped.js": filler(20, "dropped") });
    source.git("config", "uploadpack.allowFilter", "true");
    const repo = clone(source, "partial", "--filter=blob:none", "--sparse");
    const blob = repo.run("git", ["hash-object", "-w", "--stdin"], { input: old }).stdout.trim();
    repo.git("update-index", "--cacheinfo", `100644,${blob},far/edited.js`, "--force-remove", "far/dropped.js");
    repo.stage({ "added.js": filler(20, "added") });
    const packs = () => fs.readdirSync(repo.path(".git/objects/pack"));
    const before = packs();
    expect(await judgeIndex(repo)).toMatchObject(blockNaming("far/edited.js:1"));
    expect(packs()).toEqual(before);
  });

  test("an old git is named as the cause", async () => {
    const repo = newRepo();
    const git = repo.run("sh", ["-c", "command -v git"]).stdout.trim();
    repo.box.root.script(
      "old/git",
      `case $1 in --version) echo git version 2.20.1 ;; diff-index) exit 129 ;; *) exec ${git} "$@" ;; esac`,
    );
    await expect(judgeIndex(repo, { PATH: repo.box.root.path("old") })).rejects.toThrow("git 2.20.1 is too old");
  });
});
