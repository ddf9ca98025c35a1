import type { GitContext } from "../git/run.ts";
import { UserError } from "../support/errors.ts";
import type { HookResult } from "./checks.ts";
import { preCommit } from "./pre-commit.ts";

/** `args` and standard input are as git gives them to that hook. */
export async function runHook(context: GitContext, name: string, args: readonly string[]): Promise<HookResult> {
  // git always names the index to this hook, so without it the pre-commit framework was started by hand.
  if (name === "pre-commit" && context.env.PRE_COMMIT && !context.env.GIT_INDEX_FILE) {
    const result = await (await import("./whole-files.ts")).checkWholeFiles(context, args);
    if (result) return result;
  }
  if (name === "pre-commit") return preCommit(context, args);
  if (name === "pre-push") return (await import("./push-hooks.ts")).prePush(context, args, await readInput());
  if (name === "pre-receive") return (await import("./push-hooks.ts")).preReceive(context, await readInput());
  throw new UserError(`There is no hook named "${name}".`, { hint: "Name pre-commit, pre-push or pre-receive." });
}

async function readInput(): Promise<string> {
  return process.stdin.isTTY ? "" : process.getBuiltinModule("node:stream/consumers").text(process.stdin);
}
