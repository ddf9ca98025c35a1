import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { type AuditRequest, audit } from "../../src/audit/audit.ts";
import { REVOKE_PAGES } from "../../src/audit/revoke-pages.ts";
import { loadOfflineConfig } from "../../src/config/settings.ts";
import { listPatterns } from "../../src/leaks/scanner.ts";
import { zip } from "../archives/pack.ts";
import { loseObject, publish } from "../gate/verdicts.ts";
import { filler, newRepo, newRepoWithOrigin, type Place } from "../support/sandbox.ts";
import { fake, leakLine } from "../support/secrets.ts";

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

describe("the recipe fits", () => {
  const commandIn = async (repo: Place) => /`(git .*)`/.exec((await findings(repo))[0].suggestion)?.[1];

  test("amend, then rebase, then filter-repo, as the commit spreads", async () => {
    const repo = newRepoWithOrigin();
    const commit = repo.seed({ "a.js": leakLine() });
    expect(await commandIn(repo)).toBe("git commit --amend");
    repo.seed({ "b.js": filler(1) });
    expect(await commandIn(repo)).toBe(`git rebase --interactive ${commit.slice(0, 10)}~`);
    repo.git("tag", "v1");
    expect(await commandIn(repo)).toBe("git filter-repo --replace-text ../secret.txt --force --refs main v1");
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
