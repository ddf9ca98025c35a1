import fs from "node:fs";
import { expect, test } from "vitest";
import { installHooks } from "../support/hooks.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";
import { arrangement, install, uninstall } from "./support.ts";

const ours = (repo) => fs.readdirSync(repo.path(".git/hooks")).filter((name) => !name.endsWith(".sample"));

test("--dry-run shows the plan and changes nothing", async () => {
  const repo = newRepo();
  const before = arrangement(repo);
  expect(installHooks(repo, "--dry-run", "--manager", "husky", "--review-on-push")).toMatch(
    /Would add our lines to \.husky\/pre-commit.*Would set core\.hooksPath.*Would set hooks\.pre_push\.review/s,
  );
  expect(arrangement(repo)).toEqual(before);
});

test("hooks are added and removed one at a time, under either spelling", async () => {
  const repo = newRepo();
  const before = arrangement(repo);
  await repo.cli(["install-hook", "--hook", "pre-push"]);
  expect(ours(repo)).toEqual(["pre-push"]);
  await install(repo, { hooks: ["pre-commit"] });
  await repo.cli(["install-hook", "--uninstall", "--hook", "pre-push"]);
  expect(ours(repo)).toEqual(["pre-commit"]);
  repo.git("commit", "--allow-empty", "-m", "still runs");
  expect(await repo.cli(["uninstall-hooks"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Removed") });
  expect(arrangement(repo)).toEqual(before);
  expect(await uninstall(repo)).toBe("");
});

test("an unknown hook, and a folder that is no repository, are errors that say so", async () => {
  const { root } = new Sandbox();
  const unknown = await root.cli(["install-hooks", "--hook", "commit-msg"]);
  expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining("Choose from pre-commit") });
  expect(await root.cli(["install-hooks"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not in a git"),
  });
});

test.for([null, "\ufeff# mine\r\noutput: {lang: de}\r\n"])(
  "--review-on-push is personal, and undone: %j",
  async (config) => {
    const repo = newRepo();
    if (config) repo.write({ ".commitbrief/config.yml": config }, 0o600);
    const before = arrangement(repo);
    expect(await install(repo, { reviewOnPush: true })).toContain("No model provider is set up");
    expect(repo.read(".commitbrief/config.yml")).toMatch(/pre_push:\s+review: true/);
    expect(repo.git("status", "--porcelain")).toBe("");
    await uninstall(repo);
    expect(arrangement(repo)).toEqual(before);
  },
);

test("a personal config that has changed since stays, and stays ignored", async () => {
  const repo = newRepo();
  await install(repo, { reviewOnPush: true });
  fs.appendFileSync(repo.path(".commitbrief/config.yml"), "provider: ollama\n");
  await uninstall(repo);
  expect(repo.read(".commitbrief/config.yml")).toContain("ollama");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("lines that someone added to our hook are saved when it goes", async () => {
  const repo = newRepo();
  await install(repo);
  fs.appendFileSync(repo.path(".git/hooks/pre-commit"), "make lint\n");
  expect(await uninstall(repo)).toContain("pre-commit.edited");
  expect(repo.read(".git/hooks/pre-commit.edited")).toContain("make lint");
});

test("a damaged record does not stand in the way of uninstalling", async () => {
  const repo = newRepo();
  const before = arrangement(repo);
  await install(repo);
  repo.write({ ".git/commitbrief/install.json": "{" });
  await uninstall(repo);
  expect(arrangement(repo)).toEqual(before);
});

test("several installs at once, after one that was killed, leave the user's hook whole", async () => {
  const repo = newRepo();
  repo.script(".git/hooks/pre-commit", "true");
  const before = arrangement(repo);
  repo.run("sh", ["-c", "echo $$ > .git/commitbrief.lock"]);
  const runs = await Promise.all([1, 2, 3].map(() => repo.cli(["install-hooks"])));
  expect(runs.map(({ stdout }) => stdout.startsWith("Nothing to do")).sort()).toEqual([false, true, true]);
  await uninstall(repo);
  expect(arrangement(repo)).toEqual(before);
});

test("a copy of our hook in the place of the user's does not call itself", async () => {
  const repo = newRepo();
  await install(repo);
  // The counter ends the loop, should there be one.
  const counted = repo
    .read(".git/hooks/pre-commit")
    .replace("\n", '\necho run >> runs; [ "$(wc -l < runs)" -lt 5 ] || exit 1\n');
  repo.write({ ".git/hooks.before-commitbrief/pre-commit": counted }, 0o755);
  repo.git("commit", "--allow-empty", "-m", "change");
  expect(repo.read("runs")).toBe("run\n");
});
