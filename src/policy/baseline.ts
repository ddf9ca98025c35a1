// The findings that this user has accepted, by fingerprint.
import path from "node:path";
import { BASELINE, ignorePersonalFiles } from "../config/locations.ts";
import type { Finding } from "../findings/finding.ts";
import { UserError } from "../support/errors.ts";
import { readOptionalText, writeFileAtomic } from "../support/files.ts";
import { isRecord } from "../support/records.ts";
import { type Acceptance, hasExpired } from "./acceptance.ts";

const FORMAT = 1;
const LIMIT_MIB = 64;

/** Adds the findings to those accepted before, so that `leaks` and `review` keep each other's. Returns how many are new. */
export function updateBaseline(root: string, findings: readonly Finding[]): number {
  const kept = readBaseline(root).filter((entry) => !hasExpired(entry));
  const accepted = new Map(kept.map((entry) => [entry.fingerprint, entry]));
  const before = accepted.size;
  for (const { fingerprint, file, rule_id } of findings) {
    accepted.set(fingerprint, { ...accepted.get(fingerprint), fingerprint, file, rule_id });
  }
  writeBaseline(root, [...accepted.values()]);
  return accepted.size - before;
}

export function writeBaseline(root: string, findings: readonly Acceptance[]): void {
  ignorePersonalFiles(root);
  writeFileAtomic(path.join(root, BASELINE), `${JSON.stringify({ version: FORMAT, findings }, null, 2)}\n`);
}

export function readBaseline(root: string): Acceptance[] {
  return parseBaseline(readOptionalText(path.join(root, BASELINE), LIMIT_MIB) ?? "");
}

export function parseBaseline(text: string): Acceptance[] {
  if (text.trim() === "") return [];
  const data = parseJson(text);
  if (!isRecord(data)) throw unreadable("it is not a JSON object");
  if (Number(data.version ?? FORMAT) !== FORMAT)
    throw unreadable(`its version is not ${FORMAT}; a later one needs a newer commitbrief`);
  // The Go CommitBrief keeps a bare list.
  const entries = Array.isArray(data.fingerprints)
    ? data.fingerprints.map((fingerprint) => ({ fingerprint }))
    : data.findings;
  if (Array.isArray(entries) && entries.every((entry) => typeof entry?.fingerprint === "string")) return entries;
  throw unreadable('it needs a list of "findings", each with a "fingerprint"');
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw unreadable("it is not valid JSON");
  }
}

function unreadable(reason: string): UserError {
  return new UserError(`Cannot read ${BASELINE}: ${reason}.`, {
    hint: "Mend it, or delete it and accept the findings again with --update-baseline.",
  });
}
