// Remembers what was worked out from files while their bytes stay the same, so that a hook loads no parser.
import { readFileSync } from "node:fs";
import path from "node:path";
import { type Repository, stateDir } from "../git/repository.ts";
import { checksum } from "../support/digest.ts";
import { writeFileAtomic } from "../support/files.ts";
import { VERSION } from "../support/version.ts";
import { fileReader, type ReadFile, workTreeFiles } from "./project-files.ts";

const FORMAT = 4;
/** Text that is long enough to be a secret, or to give part of one away. */
const WORD = /[\w+/-]{6,}/g;

interface Snapshot {
  readonly context: string;
  /** Every file that was asked for; null where there was none. */
  readonly digests: Record<string, string | null>;
  /**
   * The value as JSON. A reason or an allowlist may spell out a secret, so each word that comes from the files is
   * replaced by its position in them, between two tabs. JSON has no tab of its own.
   */
  readonly json: string;
}

/** By absolute path; undefined where there is no file. */
type Sources = Map<string, Buffer | undefined>;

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

  const sources: Sources = new Map();
  const value = await compute((source) => {
    if (!sources.has(source)) sources.set(source, read(source));
    return sources.get(source);
  });
  save(file, context, sources, value);
  return value;
}

/** Each work tree has its own. */
export function snapshotFile(repository: Repository, name: string): string {
  const worktree = repository.gitDir === repository.commonDir ? "" : `-${path.basename(repository.gitDir)}`;
  return path.join(stateDir(repository), "snapshots", `${name}${worktree}.json`);
}

function digestOf(bytes: Buffer | undefined): string | null {
  return bytes === undefined ? null : checksum(bytes);
}

function wordsOf(sources: Sources): string[] {
  return [...sources.values()].join("\n").match(WORD) ?? [];
}

function readIfCurrent<Value>(file: string, context: string, read: ReadFile): { value: Value } | undefined {
  try {
    const snapshot: Snapshot = JSON.parse(readFileSync(file, "utf8"));
    if (snapshot.context !== context) return undefined;
    const sources: Sources = new Map(Object.keys(snapshot.digests).map((source) => [source, read(source)]));
    if ([...sources].some(([source, bytes]) => digestOf(bytes) !== snapshot.digests[source])) return undefined;
    const words = wordsOf(sources);
    return { value: JSON.parse(snapshot.json.replace(/\t\d+\t/g, (position) => words[Number(position)] ?? "")) };
  } catch {
    return undefined; // Missing or damaged: working it out again reports any real fault.
  }
}

function save(file: string, context: string, sources: Sources, value: unknown): void {
  const positions = new Map(wordsOf(sources).map((word, index) => [word, `\t${index}\t`]));
  // Escapes are matched too, or the `n` of `\n` would join the next word.
  const escapeOrWord = new RegExp(`\\\\.|${WORD.source}`, "g");
  const snapshot: Snapshot = {
    context,
    digests: Object.fromEntries([...sources].map(([source, bytes]) => [source, digestOf(bytes)])),
    json: JSON.stringify(value).replace(escapeOrWord, (word) => positions.get(word) ?? word),
  };
  try {
    writeFileAtomic(file, JSON.stringify(snapshot), 0o600);
  } catch {
    // A full disk or a read-only git directory only makes the next run slower.
  }
}
