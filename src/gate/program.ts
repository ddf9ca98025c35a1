// The hooks' program, which main.ts starts. Every module that this imports is paid for by each commit.
import { writeFileSync } from "node:fs";
import { newLeaks } from "../audit/new-leaks.ts";
import { createScanner, maskSecrets } from "../leaks/scanner.ts";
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

/** See code-cache.ts. */
export function rehearse(): void {
  const version = (text: string): { path: string; content: Buffer } => ({ path: "a.js", content: Buffer.from(text) });
  const random = ["user_1Zx3", "mQ2v", "K9rT"].join("");
  const edit = `const password = "none", token = connect(auth.key, "https://a.example/b", "${random}");\n`;
  newLeaks(createScanner(), version("a;\nb;\n"), version(`a;\n${edit}b;\n`));
}
