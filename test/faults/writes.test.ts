// Kills during a write, and a store that cannot be read. test/install/killed.test.ts has the kills of the installer.
import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Invocation } from "../../src/cli/invocation.ts";
import { runProgram } from "../../src/cli/program.ts";
import { preCommit } from "../../src/gate/pre-commit.ts";
import { shelfDir } from "../../src/store/entry-files.ts";
import { storedIn } from "../guard/support.ts";
import { reviewIn } from "../review/support.ts";
import { crashStates, restore } from "../support/crashes.ts";
import { findingsReply, useModel } from "../support/model-server.ts";
import { newRepo } from "../support/sandbox.ts";

const BUG = "const last = items[items.length];";

async function stagedBug() {
  const repo = newRepo();
  repo.stage({ "app.js": `${BUG}\n` });
  await useModel(repo, findingsReply({ severity: "critical", evidence: BUG }));
  const repository = await repo.open();
  return { repo, repository, run: () => reviewIn(repo, { scope: { kind: "staged" } }) };
}

const SET_KEY = ["config", "set", "--local", "providers.openai.api_key", "private-word"];

test("killed at any step of config set, the file is whole, git sees no key, and a second run finishes", async () => {
  const repo = newRepo();
  const folder = repo.at(".commitbrief");
  const before = "# mine\nversion: 1\n";
  folder.write({ "config.yml": before });
  const invocation: Invocation = {
    cwd: repo.dir,
    env: repo.box.env,
    signal: new AbortController().signal,
    action:
      (run) =>
      async (...args) =>
        void (await run(...args)),
  };
  const output = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => output.mockRestore());
  const set = () => runProgram(invocation, SET_KEY);
  const states = await crashStates(folder, set);
  const after = folder.read("config.yml");

  expect(states.length).toBeGreaterThan(3);
  for (const state of states) {
    restore(folder.dir, state);
    const seenByGit = folder.git("ls-files", "--others", "--exclude-standard").split("\n");
    for (const [name, { content, mode }] of Object.entries(state)) {
      if (content?.includes("private-word")) expect([mode & 0o077, seenByGit.includes(name)]).toEqual([0, false]);
    }
    expect([before, after]).toContain(folder.read("config.yml"));
    await set();
    expect(folder.read("config.yml")).toBe(after);
  }
});

test("config set puts no key in a personal file that git tracks", async () => {
  const repo = newRepo();
  repo.seed({ ".commitbrief/config.yml": "version: 1\n" });

  expect(await repo.cli(SET_KEY)).toMatchObject({ status: 2, stderr: expect.stringContaining("git tracks") });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("killed at any step of a review, a second one finds the same and the hook enforces it", async () => {
  const { repo, run } = await stagedBug();
  const store = repo.at(".git/commitbrief");
  fs.mkdirSync(store.dir);
  const states = await crashStates(store, run);

  expect(states.length).toBeGreaterThan(5);
  for (const state of states) {
    restore(store.dir, state);
    expect((await run()).findings).toHaveLength(1);
    expect(await storedIn(repo)).toHaveLength(1);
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
