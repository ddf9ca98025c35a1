// Ties the commands to the process, and alone chooses the exit code.
import { CommanderError } from "commander";
import { withCommandNote } from "../support/command-note.ts";
import { describeError, errorCode, UserError } from "../support/errors.ts";
import { Exit, type ExitCode } from "../support/exit.ts";
import { complain, type Invocation } from "./invocation.ts";
import { runProgram } from "./program.ts";

const INTERRUPTED = 130;
const TIME_TO_CLEAN_UP_MS = 2000;

async function main(signal: AbortSignal): Promise<ExitCode> {
  let outcome: ExitCode = Exit.couldNotRun;
  const invocation: Invocation = {
    cwd: process.cwd(),
    env: process.env,
    signal,
    action:
      (run) =>
      async (...args) => {
        outcome = await run(...args);
      },
  };
  await runProgram(invocation, process.argv.slice(2));
  return outcome;
}

async function report(error: unknown): Promise<ExitCode> {
  // Commander has already printed the help or the complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.pass : Exit.couldNotRun;
  await complain(`${withCommandNote(describeError(error), process.env)}\n`);
  return Exit.couldNotRun;
}

const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"] as const) {
  process.once(name, () => {
    interruption.abort(new UserError("Interrupted."));
    setTimeout(() => process.exit(INTERRUPTED), TIME_TO_CLEAN_UP_MS).unref();
  });
}
// A reader that stops early, as `head` does, changes nothing about the verdict.
process.stdout.on("error", (error) => errorCode(error) === "EPIPE" || report(error).then(process.exit));
process.stderr.on("error", () => {});
process.on("uncaughtException", (error) => report(error).then(process.exit));

// Until a command has given its outcome, ending in any way means that it could not run.
process.exitCode = Exit.couldNotRun;
main(interruption.signal)
  .catch((error) => report(interruption.signal.reason ?? error))
  .then((outcome) => {
    process.exitCode = interruption.signal.aborted ? INTERRUPTED : outcome;
  });
