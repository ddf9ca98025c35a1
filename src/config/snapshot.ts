// Remembers what was worked out from files while their bytes stay the same, so that a hook loads no parser.
import { readFileSync } from "node:fs";
import path from "node:path";
import { type Repository, stateDir } from "../git/repository.ts";
import { quickDigest } from "../support/digest.ts";
import { writeFileAtomic } from "../support/files.ts";
import { VERSION } from "../support/version.ts";
import { fileReader, type ReadFile, workTreeFiles } from "./project-files.ts";

const FORMAT = 2;

interface Snapshot<Value> {
  readonly context: string;
  /** Every file that was asked for; null where there was none. */
  readonly digests: Record<string, string | null>;
  readonly value: Value;
}

/**
 * The result of `compute`, which must take files through the `read` that it is given and depend on nothing else but
 * the repository's root and `inputs`.
 */
export async function viaSnapshot<Value>(
  repository: Repository,
  name: string,
  inputs: readonly string[],
  compute: (read: ReadFile) => Promise<Value>,
): Promise<Value> {
  const file = snapshotFile(repository, name);
  const context = JSON.stringify([FORMAT, VERSION, repository.root, ...inputs]);
  const read = fileReader(repository.root, workTreeFiles(repository));
  const current = readIfCurrent<Value>(file, context, read);
  if (current) return current.value;

  const digests: Snapshot<Value>["digests"] = {};
  const value = await compute((source) => {
    const bytes = read(source);
    digests[source] = digestOf(bytes);
    return bytes;
  });
  save(file, { context, digests, value });
  return value;
}

/** Each work tree has its own. */
export function snapshotFile(repository: Repository, name: string): string {
  const worktree = repository.gitDir === repository.commonDir ? "" : `-${path.basename(repository.gitDir)}`;
  return path.join(stateDir(repository), "snapshots", `${name}${worktree}.json`);
}

function digestOf(bytes: Buffer | undefined): string | null {
  return bytes === undefined ? null : quickDigest(bytes);
}

function readIfCurrent<Value>(file: string, context: string, read: ReadFile): Snapshot<Value> | undefined {
  try {
    const snapshot: Snapshot<Value> = JSON.parse(readFileSync(file, "utf8"));
    const unchanged = ([source, digest]: [string, string | null]): boolean => digestOf(read(source)) === digest;
    const isCurrent =
      snapshot.context === context && "value" in snapshot && Object.entries(snapshot.digests).every(unchanged);
    return isCurrent ? snapshot : undefined;
  } catch {
    return undefined; // Missing or damaged: working it out again reports any real fault.
  }
}

function save(file: string, snapshot: Snapshot<unknown>): void {
  try {
    writeFileAtomic(file, JSON.stringify(snapshot), 0o600);
  } catch {
    // A full disk or a read-only git directory only makes the next run slower.
  }
}
