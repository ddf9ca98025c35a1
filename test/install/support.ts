import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { AGENTS } from "../../src/install/agents/entries.ts";
import { planInstall } from "../../src/install/install.ts";
import { defaultHooks, GATED_HOOKS } from "../../src/install/layout.ts";
import { applySteps } from "../../src/install/steps.ts";
import { planUninstall } from "../../src/install/uninstall.ts";
import { snapshot } from "../support/crashes.ts";
import { type Place, PROJECT } from "../support/sandbox.ts";
import { leakLine } from "../support/secrets.ts";

export const DIST = path.join(PROJECT, "dist");

/** What git itself changes as one works, and the file that these tests commit. */
const WORK = /^\.git\/(objects|logs|refs|index|worktrees|COMMIT_EDITMSG|\w*HEAD|AUTO_MERGE)\b|^settings\.js$/;

/** All that installing may touch in a repository. */
export const arrangement = (repo: Place) => snapshot(repo.dir, WORK);

/** Entry points that load the real ones, which spares each test a copy of the whole program. */
function slimProgram({ box }: Place) {
  const entries = ["cli.cjs", "gate.cjs"].map((name) => [
    `slim/${name}`,
    `require(${JSON.stringify(path.join(DIST, name))});`,
  ]);
  box.root.write(Object.fromEntries(entries));
  return { dir: box.root.path("slim"), node: process.execPath };
}

/** Installs in this process, which is quicker than through the command. Returns what the user would be told. */
export async function install(repo: Place, request = {}) {
  const repository = await repo.open();
  const program = slimProgram(repo);
  return carryOut(await planInstall(repository, { program, hooks: defaultHooks(repository), ...request }));
}

export async function uninstall(repo: Place, hooks = GATED_HOOKS, agents = AGENTS) {
  return carryOut(await planUninstall(await repo.open(), hooks, agents));
}

async function carryOut({ steps, notes }) {
  await applySteps(steps);
  return [...steps.flatMap(({ summary }) => summary ?? []), ...notes].join("\n");
}

/** A line for a user's hook, which `logged` reads back. */
export const log = (text: string) => `echo "${text}" >> "$HOME/log"`;

/** What has been logged since the last call. */
export function logged(repo: Place) {
  const { home } = repo.box;
  const lines = home.exists("log") ? home.read("log").split("\n").slice(0, -1) : [];
  home.write({ log: null });
  return lines;
}

export const commit = (repo: Place) => repo.run("git", ["commit", "--allow-empty", "-m", "change"]);

/** A secret is blocked and a clean change passes. Only the clean commit is left in the log. */
export function expectCommitsGuarded(repo: Place) {
  repo.stage({ "settings.js": leakLine() });
  const blocked = commit(repo);
  expect(blocked.output).toContain("settings.js:1");
  expect(blocked.status).not.toBe(0);
  logged(repo);
  repo.stage({ "settings.js": "export default {};\n" });
  const passed = commit(repo);
  expect(passed.status, passed.output).toBe(0);
}

/** Pushing a secret is blocked. Leaves the branch as it was. */
export function expectPushesGuarded(repo: Place) {
  repo.seed({ "deploy.js": leakLine() });
  const { status, output } = repo.run("git", ["push", "origin", "HEAD"]);
  expect(output).toContain("deploy.js:1");
  expect(status).not.toBe(0);
  repo.git("reset", "--quiet", "--keep", "HEAD~");
}

/** A folder with the programs that the hooks may count on, and nothing of Node. */
export function pathWithoutNode(repo: Place, replacements: Record<string, string> = {}) {
  const bin = repo.box.root.path("bare-bin");
  fs.mkdirSync(bin);
  for (const name of ["git", "sh", "cat", "ln", "basename", "dirname"]) {
    fs.symlinkSync(replacements[name] ?? locate(repo, name), path.join(bin, name));
  }
  return bin;
}

export const locate = (repo: Place, name: string) => repo.run("sh", ["-c", `command -v ${name}`]).stdout.trim();

/** What `npm install` does in a project that uses husky. */
export function runHusky(repo: Place, dir = ".husky") {
  expect(repo.run(process.execPath, [path.join(PROJECT, "node_modules/husky/bin.js"), dir]).output).toBe("");
}
