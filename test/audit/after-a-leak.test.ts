import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { type AuditRequest, audit } from "../../src/audit/audit.ts";
import { REVOKE_PAGES } from "../../src/audit/revoke-pages.ts";
import { loadOfflineConfig } from "../../src/config/settings.ts";
import { listPatterns } from "../../src/leaks/scanner.ts";
import { terminalStyle } from "../../src/report/terminal-style.ts";
import { zip } from "../archives/pack.ts";
import { loseObject, publish } from "../gate/verdicts.ts";
import { type Files, filler, newRepo, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { fake, leakLine } from "../support/secrets.ts";
import { needPrograms } from "../support/tools.ts";

async function findings(repo: Place, request: AuditRequest = {}) {
  const repository = await repo.open();
  return (await audit(repository, await loadOfflineConfig(repository), request)).report.findings;
}

test("a key at the tip of a pushed branch is said to be there, with the refs that reach it", async () => {
  const repo = newRepoWithOrigin();
  repo.git("switch", "--quiet", "--create", "topic");
  repo.seed({ "a.js": leakLine() });
  repo.git("tag", "--annotate", "-m", "release", "v1");
  publish(repo, "topic");
  repo.seed({ "a.js": filler(1) });
  repo.git("switch", "--quiet", "main");
  expect(await findings(repo, { revisions: ["--all"] })).toMatchObject([
    { in_tree: false, refs: ["topic", "origin/topic", "v1"], pushed: true, tips: ["origin/topic"] },
  ]);
  const { stdout } = await repo.cli(["leaks", "--all"]);
  expect(stdout).toContain("still at the tip of origin/topic");
  expect(stdout).not.toContain("no longer in the tree");
});

test("people see one entry for each secret, pushed first, and JSON has one finding for each place", async () => {
  const repo = newRepoWithOrigin();
  const pushed = leakLine(fake.stripe());
  repo.seed({ "y.js": pushed });
  publish(repo, "main");
  repo.seed({ "z.js": pushed, "a.js": leakLine(fake.github()) });
  expect(await findings(repo)).toMatchObject([
    { file: "y.js", pushed: true, secret_number: 1 },
    { file: "a.js", pushed: false, secret_number: 2, refs: ["main"] },
    { file: "z.js", pushed: false, secret_number: 1 },
  ]);
  for (const format of [[], ["--markdown"]]) {
    const { stdout } = await repo.cli(["leaks", ...format]);
    expect(stdout.match(/Stripe live|GitHub classic|\w\.js:1/g)).toEqual([
      "Stripe live",
      "y.js:1",
      "z.js:1",
      "GitHub classic",
      "a.js:1",
    ]);
    expect(stdout).toMatch(/2 secrets in/);
    expect(stdout).toContain("dashboard.stripe.com/apikeys");
  }
});

test("a secret that is only in history is reported at each of its places", async () => {
  const repo = newRepo();
  const secret = leakLine();
  repo.seed({ "a.js": secret });
  repo.seed({ "b.js": filler(9) + secret });
  repo.seed({ "a.js": null, "b.js": null });
  expect(await findings(repo)).toMatchObject([
    { file: "a.js", secret_number: 1 },
    { file: "b.js", secret_number: 1 },
  ]);
});

const commandIn = async (repo: Place) => /^`(git .*)`$/m.exec((await findings(repo))[0].suggestion)?.[1] ?? "";

describe("the recipe fits", () => {
  test("amend, then rebase, then filter-repo, as the commit spreads", async () => {
    const repo = newRepoWithOrigin();
    const commit = repo.seed({ "a.js": leakLine() });
    expect(await commandIn(repo)).toBe("git commit --amend");
    repo.seed({ "b.js": filler(1) });
    expect(await commandIn(repo)).toBe(`git rebase --interactive ${commit.slice(0, 10)}~`);
    repo.git("tag", "v1");
    expect(await commandIn(repo)).toBe(
      `git filter-repo --replace-text ../secret.txt --force --refs main v1 '^${commit.slice(0, 10)}~'`,
    );
    publish(repo, "main");
    expect(await commandIn(repo)).toBe("git filter-repo --replace-text ../secret.txt");
  });

  test("an archive is dropped whole, and a message has its own option", async () => {
    const repo = newRepoWithOrigin();
    const secret = fake.github();
    repo.seed({ "my app.zip": zip({ a: leakLine(secret) }) }, `Use ${secret}`);
    publish(repo, "main");
    expect(await commandIn(repo)).toBe(
      "git filter-repo --invert-paths --path 'my app.zip' --replace-message ../secret.txt",
    );
  });

  test("a stash is dropped, not rebased", async () => {
    const repo = newRepo();
    repo.write({ "app.js": leakLine() });
    repo.git("stash", "--quiet");
    expect((await findings(repo, { revisions: ["--all"] }))[0].suggestion).toContain("git stash drop");
  });

  test("a narrow terminal does not break the command, and Markdown does not spoil the address", async () => {
    const repo = newRepo();
    repo.seed({ "a.js": leakLine(fake.github()) });
    repo.git("tag", "v1");
    const [{ suggestion }] = await findings(repo);
    expect(terminalStyle({ color: false, columns: 40 }).wrap(suggestion, 7)).toContain(`\`${await commandIn(repo)}\``);
    expect((await repo.cli(["leaks", "--markdown"])).stdout).toContain("https://github.com/settings/tokens");
  });
});

describe("the recipe works when it is pasted", () => {
  const secret = fake.github();
  const EVERYTHING = { revisions: ["--all"] };

  test.for<[string, Files[]]>([
    ["text", [{ "a.js": leakLine(secret) }, { "a.js": filler(1) }]],
    ["UTF-16", [{ "a.ps1": Buffer.from(`\ufeff${leakLine(secret)}`, "utf16le") }]],
    ["a key of several lines", [{ "it's.pem": fake.pem() }]],
    [
      "an archive that was renamed twice",
      [zip({ a: leakLine(secret) })].flatMap((bytes): Files[] => [
        { "1.zip": bytes },
        { "1.zip": null, "2.zip": bytes },
        { "2.zip": null, "3.zip": bytes },
      ]),
    ],
  ])("filter-repo, in a fresh clone: %s", async ([, commits], context) => {
    needPrograms(context, "git-filter-repo");
    const repo = newRepoWithOrigin();
    for (const files of commits) repo.seed(files);
    publish(repo, "main");
    repo.box.root.write({ "secret.txt": `${secret}\n` });
    repo.box.root.git("clone", "--quiet", "--no-local", "origin.git", "fresh");
    const fresh = repo.box.root.at("fresh");
    expect(fresh.run("sh", ["-c", await commandIn(repo)]).status).toBe(0);
    expect(await findings(fresh, EVERYTHING)).toEqual([]);
  });

  test("filter-repo, before a push, leaves the pushed commits alone", async (context) => {
    needPrograms(context, "git-filter-repo");
    const repo = newRepoWithOrigin();
    const pushed = repo.seed({ "a.zip": zip({ a: filler(1) }) });
    publish(repo, "main");
    repo.seed({ "a.zip": zip({ a: leakLine(secret) }), "b.js": filler(1) });
    repo.git("tag", "--annotate", "-m", "release", "v1");
    expect(repo.run("sh", ["-c", await commandIn(repo)]).status).toBe(0);
    expect(await findings(repo, EVERYTHING)).toEqual([]);
    expect(repo.git("rev-parse", "v1~")).toBe(pushed);
  });

  test("rebase", async () => {
    const repo = newRepoWithOrigin();
    repo.seed({ "a.js": leakLine(secret) });
    repo.seed({ "b.js": filler(1) });
    const env = { GIT_SEQUENCE_EDITOR: "sed -i.bak 1s/pick/edit/", GIT_EDITOR: "true" };
    expect(repo.run("sh", ["-c", await commandIn(repo)], { env }).status).toBe(0);
    repo.stage({ "a.js": filler(2) });
    expect(repo.run("git", ["rebase", "--continue"], { env }).status).toBe(0);
    expect(await findings(repo, EVERYTHING)).toEqual([]);
  });
});

test("each page for revoking belongs to a built-in pattern", () => {
  const names = listPatterns();
  expect(REVOKE_PAGES.filter(([start]) => !names.some((name) => name.startsWith(start)))).toEqual([]);
});

test.each([
  ["missing", (repo: Place, id: string) => loseObject(repo, id)],
  [
    "damaged",
    (repo: Place, id: string) => {
      const file = `.git/objects/${id.slice(0, 2)}/${id.slice(2)}`;
      repo.write({ [file]: fs.readFileSync(repo.path(file)).subarray(0, 100) });
    },
  ],
])("with a %s blob, the rest is reported, the blob is named, and the exit code is 2", async (_, spoil) => {
  const repo = newRepo();
  repo.seed({ "a.js": leakLine(), "lost.js": filler(500), "z.js": leakLine() });
  const blob = repo.git("rev-parse", "HEAD:lost.js");
  repo.seed({ "lost.js": null, "z.js": null, "new.js": filler(499) + leakLine() });
  spoil(repo, blob);
  const { status, stdout, stderr } = await repo.cli(["leaks", "--json"]);
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    findings: [{ file: "a.js" }, { file: "new.js" }, { file: "z.js" }],
    meta: { unreadable: 1, coverage: { skipped: [{ file: "lost.js", blob }] } },
  });
  expect(stderr).toContain(`lost.js (${blob})`);
});

test("progress counts commits", async () => {
  const texts: string[] = [];
  await findings(newRepo(), { onProgress: (text) => texts.push(text) });
  expect(texts).toContain("Scanning history: 0 of 1 commit");
});
