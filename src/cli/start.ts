#!/usr/bin/env node
// dist/cli.cjs. A coding agent runs `hook agent` before each of its steps, so that skips the rest of the command line.
import { runCached } from "../gate/code-cache.ts";
import { VERSION } from "../support/version.ts";

const [command, hook] = process.argv.slice(2);
if (command === "hook" && hook === "agent") startAgentProgram();
else import("./main.ts");

/** Bytecode is code, so it is kept only in a git directory that is the user's own. */
function startAgentProgram(): void {
  const program = `${import.meta.dirname}/agent-program-${VERSION}.cjs`;
  const gitDir = process.getBuiltinModule("node:fs").lstatSync(".git", { throwIfNoEntry: false });
  if (gitDir?.isDirectory() && gitDir.uid === process.geteuid?.()) runCached("agent", program, ".git/commitbrief");
  else require(program);
}
