// What "blocked" and "passes" mean, through the installed hooks and in this process.
import { expect } from "vitest";
import { preCommit } from "../../src/gate/pre-commit.ts";
import { prePush } from "../../src/gate/push-hooks.ts";
import type { Place } from "../support/sandbox.ts";

function attempt(repo: Place, args: string[], refs: () => string) {
  const before = refs();
  const { status, output } = repo.run("git", args);
  return { status, output, hasMoved: refs() !== before };
}

const commit = (repo: Place, args: string[]) =>
  attempt(repo, ["commit", "--quiet", "-m", "change", ...args], () => repo.git("for-each-ref"));

const push = (repo: Place, args: string[]) =>
  attempt(repo, ["push", "--quiet", ...args], () => repo.git("ls-remote", "origin"));

function expectPass({ status, output, hasMoved }: ReturnType<typeof attempt>) {
  expect({ status, hasMoved }, output).toEqual({ status: 0, hasMoved: true });
  expect(output).toMatch(/^commitbrief: .*\n$/);
  return output;
}

function expectBlock({ status, output, hasMoved }: ReturnType<typeof attempt>, naming: string) {
  expect({ status, hasMoved }, output).toEqual({ status: 1, hasMoved: false });
  expect(output).toContain(naming);
  return output;
}

export const commitPasses = (repo: Place, ...args: string[]) => expectPass(commit(repo, args));
export const commitBlocked = (repo: Place, naming: string, ...args: string[]) =>
  expectBlock(commit(repo, args), naming);
export const pushPasses = (repo: Place, ...args: string[]) => expectPass(push(repo, args));
export const pushBlocked = (repo: Place, naming: string, ...args: string[]) => expectBlock(push(repo, args), naming);

export const PASS = { exitCode: 0 };

export function blockNaming(text: string) {
  return { exitCode: 1, message: expect.stringContaining(text) };
}

/** The pre-commit gate's verdict on the index, with no hook installed. */
export function judgeIndex(repo: Place, env = {}) {
  return preCommit({ cwd: repo.dir, env: { ...repo.box.env, ...env } }, []);
}

/** The pre-push gate's verdict on what git would hand it for this push. Nothing is sent. */
export function judgePush(repo: Place, ...args: string[]) {
  const recorder = repo.box.root.at("recorder");
  recorder.script("pre-push", 'printf "%s\\n" "$@" >"$0.args"; cat >"$0.input"; exit 1');
  repo.run("git", ["-c", `core.hooksPath=${recorder.dir}`, "push", ...args]);
  const hookArgs = recorder.read("pre-push.args").trim().split("\n");
  return prePush({ cwd: repo.dir, env: repo.box.env }, hookArgs, recorder.read("pre-push.input"));
}

export function clone(from: Place, name: string, ...args: string[]) {
  from.box.root.git("clone", "--quiet", ...args, `file://${from.dir}`, name);
  return from.box.root.at(name);
}

export function originOf(repo: Place) {
  return repo.box.root.at("origin.git");
}

export function publish(repo: Place, ...refs: string[]) {
  repo.git("push", "--quiet", "--no-verify", "origin", ...refs);
}

/** Takes a loose object out of the repository. */
export function loseObject(repo: Place, revision: string) {
  const id = repo.git("rev-parse", revision);
  repo.write({ [`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`]: null });
}
