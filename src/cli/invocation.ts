import type { Command } from "commander";
import type { GitContext } from "../git/run.ts";
import { describeError } from "../support/errors.ts";
import type { ExitCode } from "../support/exit.ts";
import { printable } from "../support/text.ts";

/** One run of the program. Its signal aborts on Ctrl-C. */
export interface Invocation extends GitContext {
  readonly signal: AbortSignal;
  /** Turns a function that returns an outcome into a commander action. */
  action<Args extends unknown[]>(run: (...args: Args) => Promise<ExitCode>): (...args: Args) => Promise<void>;
}

/** What each file in commands/ exports as `define`. */
export type DefineCommand = (invocation: Invocation) => Command;

/** A result, on stdout. The caller has made any outside text in it printable. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Progress or a warning, on stderr. */
export function notice(text: string): void {
  process.stderr.write(`commitbrief: ${printable(text)}\n`);
}

/** A failure, on stderr. It may quote a secret; the detector is loaded only now, since most runs do not fail. */
export async function complain(text: string): Promise<void> {
  const masked = await import("../leaks/scanner.ts").then(
    ({ maskSecrets }) => maskSecrets(text),
    (error) => `${describeError(error)}\n`,
  );
  process.stderr.write(masked);
}

/** The end of a command's help: `.addHelpText("after", examples({ "leaks --staged": "Scan the index" }))`. */
export function examples(purposeByArguments: Readonly<Record<string, string>>): string {
  const entries = Object.entries(purposeByArguments).map(([args, purpose]) => `  # ${purpose}\n  commitbrief ${args}`);
  return `\nExamples:\n${entries.join("\n\n")}`;
}
