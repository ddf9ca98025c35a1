// A hook is a list of checks, which run in turn until one blocks.
import type { Environment } from "../git/run.ts";
import { Exit, type ExitCode } from "../support/exit.ts";

export interface CheckResult {
  readonly blocked: boolean;
  /** On a block, the whole explanation. On a pass, a clause for the hook's summary line. */
  readonly message?: string;
  /** On a pass, lines to print below the summary. */
  readonly details?: readonly string[];
}

export interface HookResult {
  readonly exitCode: ExitCode;
  readonly message: string;
}

type Check = () => CheckResult | Promise<CheckResult>;

export async function runChecks(checks: readonly Check[]): Promise<HookResult> {
  const clauses: string[] = [];
  const lines: string[] = [];
  for (const check of checks) {
    const { blocked, message = "", details = [] } = await check();
    if (blocked) return { exitCode: Exit.blocked, message };
    if (message !== "") clauses.push(message);
    lines.push(...details);
  }
  return { exitCode: Exit.pass, message: [`commitbrief: ${clauses.join("; ")}.`, ...lines].join("\n") };
}

/** `reviewChecks`, unless COMMITBRIEF_SKIP names them. Nothing skips the check for secrets. */
export function unlessSkipped(env: Environment, reviewChecks: readonly Check[]): readonly Check[] {
  const names: string[] = env.COMMITBRIEF_SKIP?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const say =
    (message: string): Check =>
    () => ({ blocked: false, message });
  if (names.includes("review")) return [say("review and stored findings skipped (COMMITBRIEF_SKIP=review)")];
  return names.length === 0 ? reviewChecks : [say('COMMITBRIEF_SKIP ignored: it only takes "review"'), ...reviewChecks];
}
