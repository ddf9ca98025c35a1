import { expect } from "vitest";
import { CLI, newRepoWithOrigin, type Place } from "./sandbox.ts";

/** Runs `install-hooks`, which has to succeed, and returns what it printed. */
export function installHooks(repo: Place, ...args: string[]) {
  const { status, output } = repo.run(process.execPath, [CLI, "install-hooks", ...args]);
  expect(status, output).toBe(0);
  return output;
}

/** A repository with one clean commit that `origin` has too, and the hooks installed. */
export function repoWithHooks(...installArgs: string[]) {
  const repo = newRepoWithOrigin();
  installHooks(repo, ...installArgs);
  return repo;
}
