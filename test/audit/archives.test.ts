import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scanFile } from "../../src/audit/scan-file.ts";
import { createScanner } from "../../src/leaks/scanner.ts";
import { encrypted, SEVEN_ZIP, tar, tgz, zip } from "../archives/pack.ts";
import { commitBlocked, commitPasses, originOf, pushBlocked } from "../gate/verdicts.ts";
import { CLI, filler, newRepo, newRepoWithOrigin } from "../support/sandbox.ts";
import { fake, leakLine, repeatsSecret } from "../support/secrets.ts";

const [old, added, key] = [leakLine(), leakLine(), fake.pem()];

test.each([
  ["packing it again", zip({ "a.js": old }, 0), zip({ "b.js": filler(3), "a.js": filler(1) + old }, 9), []],
  ["another format", zip({ "a.js": old }), tgz({ "./a.js": old }), []],
  ["a renamed folder", tgz({ "v1/a": old, "v1/b": old }), tgz({ "v2/a": old, "v2/b": old }), []],
  ["a renamed inner archive", zip({ "1.jar": zip({ a: old }) }), zip({ "2.jar": zip({ a: old }) }), []],
  ["a new secret beside it", zip({ "a.js": old }), zip({ "a.js": old + added }), ["a.js:2"]],
  ["a copy in another member", zip({ "a.js": old }), zip({ "a.js": old, "b.js": old }), ["b.js:1"]],
  ["a move out of the tests", zip({ "test/k.pem": key }), zip({ "conf/k.pem": key }), ["conf/k.pem:1"]],
  ["an old version that cannot be read", encrypted(zip({ "a.js": old })), zip({ "a.js": old }), ["a.js:1"]],
])("with an old secret in an archive, %s", async (_, before, after, places) => {
  const { found } = await scanFile(createScanner(), { path: "app", content: before }, { path: "app", content: after });
  expect(found.map(({ leak, member }) => `${member}:${leak.line}`)).toEqual(places);
});

test("a damaged archive is still searched as plain bytes", async () => {
  const content = tar({ "a.js": filler(1) + old + filler(200) }).subarray(0, 1024);
  expect(await scanFile(createScanner(), undefined, { path: "a.tar", content })).toMatchObject({
    found: [{ member: undefined }],
    skipped: [{ reason: "damaged archive" }],
  });
});

test("all three hooks open archives, also from their own copy of the program", async () => {
  const repo = newRepoWithOrigin();
  await repo.cli(["install-hooks"]);
  const launcher = ".git/commitbrief/bin/commitbrief";
  repo.script(launcher, repo.read(launcher).replace(/^installation=.*/m, "installation="));
  repo.stage({ "notes.dat": zip({ "lib/app.jar": zip({ "app.js": filler(2) + added }) }) });
  const place = "notes.dat!/lib/app.jar!/app.js:3";
  expect(commitBlocked(repo, place)).toContain("pack the archive anew");
  repo.git("commit", "--quiet", "--no-verify", "-m", "change");
  pushBlocked(repo, place, "origin", "main");
  originOf(repo).script("hooks/pre-receive", `exec "${process.execPath}" "${CLI}" hook pre-receive`);
  pushBlocked(repo, place, "--no-verify", "origin", "main");
});

test("a hook names what it could not open, and does not call the commit clean", async () => {
  const repo = newRepo();
  await repo.cli(["install-hooks"]);
  repo.stage({ "a.7z": SEVEN_ZIP, "b.7z": SEVEN_ZIP, "c.zip": encrypted(zip({ x: "1", y: "2" })), "d.js": filler(1) });
  const output = commitPasses(repo);
  expect(output).toContain("a.7z, b.7z not scanned (7z format, which cannot be opened)");
  expect(output).toContain("x and 1 more in c.zip not scanned (encrypted)");
  expect(output).not.toContain("no new secrets");
});

test("an audit gives the member in every format, and masks a secret in its name", async () => {
  const repo = newRepo();
  const inName = fake.github();
  repo.seed({ "gone.js.gz": gzipSync(old) });
  repo.seed({
    "gone.js.gz": null,
    "app.zip": zip({ "conf/app.js": filler(4) + added, [inName]: SEVEN_ZIP }),
  });
  const { stdout } = await repo.cli(["leaks", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    findings: [
      { file: "app.zip", member: "(names)" },
      { file: "app.zip", member: "conf/app.js", line: 5, in_tree: true },
      { file: "gone.js.gz", member: "gone.js", line: 1, in_tree: false },
    ],
    meta: { truncated: true, coverage: { skipped: [{ file: "app.zip", reason: expect.stringContaining("7z") }] } },
  });
  for (const format of ["--verbose", "--markdown", "--sarif", "--codequality"]) {
    const { output } = await repo.cli(["leaks", format]);
    expect(output, format).toContain("app.zip!/conf/app.js:5");
    expect(repeatsSecret(output + stdout, inName)).toBe(false);
  }
});
