// The blocking stored findings that an agent is told about when it wants to stop. Each is told once in a session.
import { existsSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { findRepository, stateDir } from "../git/repository.ts";
import { type GitContext, offline } from "../git/run.ts";
import { findingLine } from "../guard/stored-findings.ts";
import { blockingInWorkTree } from "../guard/work-tree.ts";
import { namesIn } from "../install/disk.ts";
import { quickDigest } from "../support/digest.ts";
import { writeFileAtomic } from "../support/files.ts";
import { printableLine } from "../support/text.ts";
import type { Concern } from "./decide.ts";

const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;

export async function findingsToHandBack(context: GitContext, session: string | undefined): Promise<Concern[]> {
  const repository = await findRepository(context);
  if (!repository || repository.bare) return [];
  const findings = await blockingInWorkTree(offline(repository));
  const marks = findings.map(({ fingerprint }) => quickDigest(Buffer.from(`${session} ${fingerprint}`)));
  if (session && !markAsTold(path.join(stateDir(repository), "told"), marks)) return [];
  return findings.map((finding) => ({ kind: "blocking-finding", what: printableLine(findingLine(finding)) }));
}

/** Returns whether any was not marked yet. A mark is an empty file, so agents that work at once need no lock. */
function markAsTold(folder: string, marks: readonly string[]): boolean {
  const untold = marks.map((mark) => path.join(folder, mark)).filter((file) => !existsSync(file));
  if (untold.length === 0) return false;
  for (const file of namesIn(folder).map((name) => path.join(folder, name))) {
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age > REMEMBERED_MS) rmSync(file, { force: true });
  }
  for (const file of untold) writeFileAtomic(file, "");
  return true;
}
