// The hooks' program, which main.ts starts. Every module that this imports is paid for by each commit.
import { writeFileSync } from "node:fs";
import { maskSecrets } from "../leaks/scanner.ts";
import { withCommandNote } from "../support/command-note.ts";
import { describeError } from "../support/errors.ts";
import { Exit, type ExitCode } from "../support/exit.ts";
import { runHook } from "./run-hook.ts";

const STDERR = 2;

function finish(exitCode: ExitCode, message: string): never {
  try {
    // `process.stderr` would load the stream modules.
    writeFileSync(STDERR, `${withCommandNote(message, process.env)}\n`);
  } catch {
    // Nobody is reading; the exit code still gives the verdict.
  }
  process.exit(exitCode);
}

function fail(error: unknown): never {
  finish(
    Exit.couldNotRun,
    `${maskSecrets(describeError(error))}\nThe check could not run, so git has been told to stop.`,
  );
}

process.on("uncaughtException", fail);

const [name = "", ...args] = process.argv.slice(2);
runHook({ cwd: process.cwd(), env: process.env }, name, args).then(
  ({ exitCode, message }) => finish(exitCode, message),
  fail,
);
