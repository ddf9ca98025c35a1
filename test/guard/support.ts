import { loadOfflineConfig } from "../../src/config/settings.ts";
import type { FileChange } from "../../src/git/changes.ts";
import { stagedChanges } from "../../src/git/staged.ts";
import { judgeStoredFindings } from "../../src/guard/stored-findings.ts";
import { NO_POLICY_FILE } from "../../src/policy/load.ts";
import { findingsReply } from "../support/model-server.ts";
import type { Place } from "../support/sandbox.ts";

/** What the store holds against these changes, or against what is staged. */
export async function judged(place: Place, changes?: FileChange[]) {
  const repository = await place.open();
  const set = { changes: changes ?? (await stagedChanges(repository)) };
  return judgeStoredFindings(repository, await loadOfflineConfig(repository), NO_POLICY_FILE, [set]);
}

export async function storedIn(place: Place, changes?: FileChange[]) {
  return (await judged(place, changes)).findings;
}

/** A model that reports each added line with BUG in it, and each removed one with KEEP. */
export const vigilant =
  (fields = {}) =>
  ({ user }: { user: string }) => {
    const findings: Record<string, unknown>[] = [];
    let file = "";
    for (const text of user.split("\n")) {
      file = /^=== (.*) \(/.exec(text)?.[1] ?? file;
      const [, line, evidence] = /^\+(\d+)\| (.*BUG.*)/.exec(text) ?? /^-(\d*)\| (.*KEEP.*)/.exec(text) ?? [];
      if (evidence) findings.push({ file, line: Number(line) || 1, evidence, severity: "critical", ...fields });
    }
    return findingsReply(...findings);
  };
