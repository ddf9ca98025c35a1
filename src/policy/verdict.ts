// Passed, blocked or incomplete? Every command, hook, MCP tool and forge takes its answer from here.
import type { Outcome } from "../findings/outcome.ts";
import { Exit, type ExitCode } from "../support/exit.ts";

export type Verdict = "passed" | "blocked" | "incomplete";

export const EXIT_BY_VERDICT: Readonly<Record<Verdict, ExitCode>> = {
  passed: Exit.pass,
  blocked: Exit.blocked,
  incomplete: Exit.couldNotRun,
};

/**
 * `breaches` tells whether the findings break the policy, or reach the severity that fails the run. A breach blocks
 * even when part of the change went unchecked: no finding in the rest could undo it.
 */
export function verdictOf({ kind }: Pick<Outcome, "kind">, breaches: boolean): Verdict {
  if (breaches || kind === "stopped") return "blocked";
  return kind === "complete" ? "passed" : "incomplete";
}
