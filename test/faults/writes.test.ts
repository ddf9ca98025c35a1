// Kills during a write, and a store that cannot be read. test/install/killed.test.ts has the kills of the installer.
import fs from "node:fs";
import { expect, test } from "vitest";
import { setConfigValues } from "../../src/config/edit.ts";
import { loadOfflineConfig } from "../../src/config/settings.ts";
import { preCommit } from "../../src/gate/pre-commit.ts";
import { review } from "../../src/review/review.ts";
import { storedFindings } from "../../src/review/stored-findings.ts";
import { shelfDir } from "../../src/store/entry-files.ts";
import { crashStates, restore } from "../support/crashes.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";

const BUG = "const last = items[items.length];";

async function stagedBug() {
  const repo = newRepo();
  repo.stage({ "app.js": `${BUG}\n` });
  await useModel(repo, findingsReply({ severity: "critical", evidence: BUG }));
  const repository = await repo.open();
  return { repo, repository, run: () => review({ repository, scope: { kind: "staged" } }) };
}

test("killed at any step of config set, the file is the old one, and a second run finishes", async () => {
  const { home } = new Sandbox();
  const before = "# mine\nversion: 1\n";
  home.write({ "config.yml": before });
  const set = async () => setConfigValues(home.path("config.yml"), { "providers.openai.api_key": "private-word" });
  const states = await crashStates(home, set);
  const after = home.read("config.yml");

  expect(states.length).toBeGreaterThan(1);
  for (const state of states) {
    for (const { content, mode } of Object.values(state)) {
      if (content?.includes("private-word")) expect(mode & 0o077).toBe(0);
    }
    restore(home.dir, state);
    expect(home.read("config.yml")).toBe(before);
    await set();
    expect(home.read("config.yml")).toBe(after);
  }
});

test("killed at any step of a review, a second one finds the same and the hook enforces it", async () => {
  const { repo, repository, run } = await stagedBug();
  const store = repo.at(".git/commitbrief");
  fs.mkdirSync(store.dir);
  const states = await crashStates(store, run);
  const versions = [{ path: "app.js", newBlob: repo.git("rev-parse", ":app.js") }];

  expect(states.length).toBeGreaterThan(5);
  for (const state of states) {
    restore(store.dir, state);
    expect((await run()).findings).toHaveLength(1);
    const stored = await storedFindings(repository, await loadOfflineConfig(repository), versions);
    expect(stored?.findings).toHaveLength(1);
  }
});

test("stored findings that cannot be read stop the hook, but not a review", async () => {
  const { repository, run } = await stagedBug();
  await run();
  // A link to itself is out of reach for root too.
  const shelf = shelfDir(repository, "files");
  fs.rmSync(shelf, { recursive: true });
  fs.symlinkSync(shelf, shelf);

  await expect(preCommit(repository, [])).rejects.toThrow(shelf);
  expect((await run()).findings).toHaveLength(1);
});
