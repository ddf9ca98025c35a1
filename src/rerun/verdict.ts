// What a series of attempts proves, and how the finding says it.
import type { Finding, Rerun } from "../findings/finding.ts";
import { INFERRED } from "../flaky/find-flaky.ts";
import { plural } from "../support/text.ts";

export interface Tally {
  passed: number;
  failed: number;
  /** Timed out or killed: neither a pass nor a failure. */
  lost: number;
}

export function verdictOf({ passed, failed }: Tally): Rerun["verdict"] | undefined {
  if (passed > 0) return failed > 0 ? "flaky" : "passing";
  return failed > 0 ? "failing" : undefined;
}

export function withVerdict(finding: Finding, tally: Tally): Finding {
  const verdict = verdictOf(tally);
  if (verdict === undefined) return finding;
  const { passed, failed, lost } = tally;
  const proof = {
    flaky: `Confirmed flaky: rerun alone, it passed ${plural(passed, "time")} and failed ${plural(failed, "time")}.`,
    failing: `Rerun alone, it failed ${plural(failed, "time")} and never passed: a real failure, not a flake.`,
    passing: `Rerun alone, it passed ${plural(passed, "time")} and never failed, though a rare flake would not show.`,
  }[verdict];
  const unfinished = lost > 0 ? ` ${plural(lost, "more attempt")} did not finish.` : "";
  return {
    ...finding,
    // A test that sometimes hangs has not been shown to be stable.
    severity: verdict === "passing" && lost === 0 ? "info" : finding.severity,
    description: `${finding.description.replace(INFERRED, "").trimEnd()} ${proof}${unfinished}`,
    rerun: { verdict, passed, failed },
  };
}
