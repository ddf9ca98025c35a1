import fs from "node:fs";
import { expect, test } from "vitest";
import { tgz } from "../archives/pack.ts";
import { filler, newRepo, type Place, Sandbox } from "../support/sandbox.ts";
import { fake, leakLine } from "../support/secrets.ts";

async function leaks(from: Place, args: string, input?: string | Buffer) {
  const { status, stdout } = await from.cli(["leaks", "--json", ...args.split(" ")], { input });
  const { findings, meta } = JSON.parse(stdout);
  return { status, findings, meta, places: findings.map(({ file, line }) => `${file}:${line}`).sort() };
}

test("--stdin needs no repository, opens archives, and uses the user's patterns", async () => {
  const { home } = new Sandbox();
  home.write({ ".commitbrief/config.yml": "guard: { secret_patterns: [{ name: Badge, regex: 'B-[0-9]{9}' }] }" });
  expect(await leaks(home, "--stdin", filler(3))).toMatchObject({ status: 0, places: [] });
  expect(await leaks(home, "--stdin", `${leakLine()}B-123456789\n`)).toMatchObject({
    status: 1,
    places: ["(stdin):1", "(stdin):2"],
  });
  expect((await leaks(home, "--stdin", tgz({ a: leakLine() }))).findings).toMatchObject([{ member: "a" }]);
});

test("--path takes all that lies there, follows only a named link, and is not misled by the folders above", async () => {
  const { home, root } = new Sandbox();
  root.write({ "test/key.pem": fake.pem(), "outside.js": leakLine() });
  home.write({ "app/.env": leakLine(), "app/dist/a.js": leakLine(), "app/.git/x": leakLine(), "b.js": leakLine() });
  fs.symlinkSync(root.path("outside.js"), home.path("app/link"));
  expect(await leaks(home, "--path app b.js --path app/.env")).toMatchObject({
    status: 1,
    places: ["app/.env:1", "app/dist/a.js:1", "b.js:1"],
    meta: { coverage: { files: 4, skipped: [{ file: "app/.git" }] } },
  });
  expect((await leaks(home, "--exclude-dir app/dist --path app")).places).toEqual(["app/.env:1"]);
  expect((await leaks(home, "--path app/link")).places).toEqual(["../outside.js:1"]);
  expect(await leaks(home, "--path ../test")).toMatchObject({ status: 1, places: ["../test/key.pem:1"] });
});

test("in a repository, --path gives the paths and fingerprints of any other audit, and honours exceptions", async () => {
  const repo = newRepo();
  repo.stage({ "src/a.js": leakLine() });
  repo.write({ "src/untracked.js": leakLine(), "src/fake.js": leakLine() });
  repo.write({ ".commitbriefrc.yml": "guard: { secret_allow: [{ path: src/fake.js, reason: fake }] }" });
  const [tracked] = (await leaks(repo, "--no-history")).findings;
  expect((await leaks(repo.at("src"), "--path .")).findings).toMatchObject([
    { file: "src/a.js", fingerprint: tracked.fingerprint },
    { file: "src/untracked.js" },
  ]);
});

test.each(["--path nothing", "--stdin HEAD", "--stdin --path .", "--path . --all", "--path . --update-baseline"])(
  "%s cannot run",
  async (args) => {
    expect(await new Sandbox().home.cli(["leaks", ...args.split(" ")])).toMatchObject({ status: 2, stdout: "" });
  },
);
