// What the installed hooks start: node gate.cjs HOOK [ARGS]. Runs program.ts, from V8's code cache if there is one.
import path from "node:path";
import { errorMessage } from "../support/errors.ts";
import { Exit } from "../support/exit.ts";
import { VERSION } from "../support/version.ts";
import { runCached } from "./code-cache.ts";

// Until there is a verdict, ending in any way means that the check could not run.
process.exitCode = Exit.couldNotRun;

// The coding agents' hook is a program of its own, so that neither pays for loading the other.
const hook = process.argv[2];
const name = hook === "agent" ? "agent" : "gate";
const program = path.join(import.meta.dirname, `${name}-program-${VERSION}.cjs`);
const state = process.env.COMMITBRIEF_STATE_DIR;

function cannotStart(cause: string): void {
  console.error(`commitbrief: the check could not start: ${cause}\nInstall commitbrief again, and run install-hooks.`);
  process.exit();
}

// A whole program ends the process itself.
process.once("beforeExit", () => cannotStart(`${program} is damaged`));
try {
  // A push waits for the network anyway, and its functions would only make a commit's bytecode larger.
  if (state && (hook === "agent" || hook === "pre-commit")) runCached(name, program, state);
  else require(program);
} catch (error) {
  cannotStart(errorMessage(error).split("\n")[0] ?? "");
}
