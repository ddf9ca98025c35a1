import { Exit, type ExitCode } from "../support/exit.ts";

/** What one check of a hook comes to. */
export interface Outcome {
  readonly blocked: boolean;
  /** On a block, the whole explanation. On a pass, a clause for the hook's one line. */
  readonly message?: string;
}

export interface Verdict {
  readonly exitCode: ExitCode;
  readonly message: string;
}

/** Runs the checks in turn, up to the first that blocks. */
export async function verdictOf(checks: readonly (() => Outcome | Promise<Outcome>)[]): Promise<Verdict> {
  const clauses: string[] = [];
  for (const check of checks) {
    const { blocked, message = "" } = await check();
    if (blocked) return { exitCode: Exit.blocked, message };
    if (message !== "") clauses.push(message);
  }
  return { exitCode: Exit.pass, message: `commitbrief: ${clauses.join("; ")}.` };
}
