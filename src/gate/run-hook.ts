import type { GitContext } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import type { HookResult } from "./checks.ts";
import { preCommit } from "./pre-commit.ts";

/** `args` and standard input are as git gives them to that hook. */
export async function runHook(context: GitContext, name: string, args: readonly string[]): Promise<HookResult> {
  if (name === "pre-commit") return preCommit(context, args);
  if (name === "pre-push") return (await import("./push-hooks.ts")).prePush(context, args, await readInput());
  if (name === "pre-receive") return (await import("./push-hooks.ts")).preReceive(context, await readInput());
  throw new UserError(`There is no hook named "${name}".`, { hint: "Name pre-commit, pre-push or pre-receive." });
}

async function readInput(): Promise<string> {
  return process.stdin.isTTY ? "" : process.getBuiltinModule("node:stream/consumers").text(process.stdin);
}
