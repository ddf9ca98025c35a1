// A repository's files cannot run code or redirect a key until the user has trusted those exact values.
import { rmSync } from "node:fs";
import path from "node:path";
import { type Repository, stateDir } from "../git/repository.ts";
import { readOptionalFile, writeFileAtomic } from "../support/files.ts";
import { type Entry, keyOf } from "./entries.ts";
import { workTreeFiles } from "./project-files.ts";
import { isClient } from "./provider-names.ts";

const FORMAT = 1;

export function needsTrust(entry: Entry): boolean {
  const key = keyOf(entry);
  if (key === "guard.secret_scan") return entry.value === false;
  if (key === "provider") return isClient(entry.value);
  if (key === "review.sandbox_command") return Object.keys(entry.value as object).length > 0;
  return /^providers\.[^.]+\.(base_url|api_key_env)$/.test(key);
}

/** The entries that need trust and come from a file that git tracks. */
export async function subjectToTrust(
  repository: Repository,
  entries: readonly Entry[],
  project = workTreeFiles(repository),
): Promise<Entry[]> {
  const pathOf = ({ source }: Entry): string => path.relative(repository.root, source).replaceAll(path.sep, "/");
  const candidates = entries.filter(
    (entry) => needsTrust(entry) && entry.source.startsWith(repository.root + path.sep),
  );
  const tracked = await project.tracked(candidates.map(pathOf));
  return candidates.filter((entry) => tracked.includes(pathOf(entry)));
}

export async function awaitingTrust(
  repository: Repository,
  entries: readonly Entry[],
  project = workTreeFiles(repository),
): Promise<Entry[]> {
  const subject = await subjectToTrust(repository, entries, project);
  const trusted = subject.length > 0 ? readTrusted(repository) : [];
  return subject.filter((entry) => !trusted.includes(hashOf(entry)));
}

/** Replaces what is trusted in this clone. */
export function recordTrust(repository: Repository, entries: readonly Entry[]): void {
  writeFileAtomic(
    trustFile(repository),
    `${JSON.stringify({ version: FORMAT, trusted: entries.map(hashOf) })}\n`,
    0o600,
  );
}

export function revokeTrust(repository: Repository): void {
  rmSync(trustFile(repository), { force: true });
}

function trustFile(repository: Repository): string {
  return path.join(stateDir(repository), "trust.json");
}

/** A hash, since a command's arguments may hold a secret. */
function hashOf(entry: Entry): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  return hash.update(JSON.stringify([keyOf(entry), entry.value])).digest("hex");
}

function readTrusted(repository: Repository): readonly unknown[] {
  try {
    const { version, trusted } = JSON.parse(String(readOptionalFile(trustFile(repository))));
    return version === FORMAT && Array.isArray(trusted) ? trusted : [];
  } catch {
    return []; // A missing or damaged record trusts nothing.
  }
}
