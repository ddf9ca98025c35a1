// Scans the lines that changes add. Only new versions are streamed; a parent is read when there is reason to.
import { readFileSync, statSync } from "node:fs";
import type { FileChange } from "../git/changes.ts";
import { lfsObjectFile, lfsObjectId } from "../git/lfs.ts";
import { ObjectReader } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { RecentBlobs } from "./recent-blobs.ts";
import { type FileScan, LIMIT_BYTES, MISSING, NOT_IN_LFS, type Scan, TOO_LARGE } from "./scan.ts";
import { newInBoth, notScanned, scanFile } from "./scan-file.ts";

export interface Change {
  readonly change: FileChange;
  /** Absent for what is not committed yet. */
  readonly commit?: string;
}

/** As much of a repository as it takes to read its blobs, those in Git LFS too. */
export interface ObjectStore extends GitContext, Pick<Repository, "commonDir"> {
  /** Spends memory to save time, on threads and on git's caches. An audit does; a hook stays within 300 MB. */
  readonly roomy?: boolean;
}

type Batches = AsyncIterable<readonly Change[]> | Iterable<readonly Change[]>;

/** From this size on, asking git for the parent costs less than scanning the lines that it shares. */
const WORTH_COMPARING = 64 * 1024;
/** Larger blobs are not kept, and their parents are read only after a hit. */
const LARGE = 8 * 1024 * 1024;
const NOTHING: FileScan = { found: [], skipped: [] };

/** `known` holds blobs that the caller has read already. A file's versions should come oldest first. */
export async function scanChanges(
  repository: ObjectStore,
  scan: Scan,
  batches: Batches,
  known: ReadonlyMap<string, Buffer> = new Map(),
): Promise<void> {
  const reading = new ChangeReading(repository, scan, known);
  try {
    // One batch is asked for ahead, so that git is never waiting for the next question.
    let asked: readonly Change[] = [];
    for await (const batch of batches) {
      reading.ask(batch);
      for (const change of asked) await reading.scanNext(change);
      asked = batch;
    }
    for (const change of asked) await reading.scanNext(change);
  } finally {
    reading.close();
  }
}

class ChangeReading {
  readonly #versions: ObjectReader;
  readonly #parents: ObjectReader;
  readonly #recent = new RecentBlobs();

  constructor(
    private readonly repository: ObjectStore,
    private readonly scan: Scan,
    private readonly known: ReadonlyMap<string, Buffer>,
  ) {
    const { roomy } = repository;
    this.#versions = new ObjectReader(repository, { limit: LIMIT_BYTES, allocate: reusingAllocator(), roomy });
    this.#parents = new ObjectReader(repository, { limit: LIMIT_BYTES, allocate: reusingAllocator() });
  }

  ask(batch: readonly Change[]): void {
    const blobs = batch.map(({ change }) => blobToScan(change));
    this.#versions.ask(blobs.filter((blob): blob is string => blob !== undefined && !this.known.has(blob)));
  }

  async scanNext({ change, commit }: Change): Promise<void> {
    const { path: file, oldBlob, oldPath, newBlob, mergedBlobs = [] } = change;
    if (newBlob === undefined) return;
    const isNewName = oldPath !== undefined || (oldBlob === undefined && mergedBlobs.length === 0);
    if (isNewName) this.scan.scanText(file, { part: "file name", file, commit });
    if (blobToScan(change) === undefined) return this.scan.addFile(file, NOTHING);

    const content = await this.#nextVersion(newBlob);
    if (typeof content === "string") {
      const skipped = notScanned(content, content === MISSING ? newBlob : undefined);
      // A plain rename adds no content, so nothing is lost when that cannot be read.
      return this.scan.addFile(file, newBlob === oldBlob ? NOTHING : skipped, commit);
    }
    this.scan.addFile(file, await this.#scanVersion(change, content), commit);
    if (content.length <= LARGE) this.#recent.add(newBlob, content);
  }

  close(): void {
    this.#versions.close();
    this.#parents.close();
  }

  /** A line is new only if no parent has it. A parent that cannot be read has no lines. */
  async #scanVersion(change: FileChange, content: Buffer): Promise<FileScan> {
    const { path, oldPath = path, oldBlob, newBlob, mergedBlobs = [] } = change;
    const since = (parent: Buffer | undefined): Promise<FileScan> =>
      scanFile(this.scan.scanner, parent && { path: oldPath, content: parent }, { path, content });
    if (oldBlob === newBlob) return since(content);
    const parents = oldBlob === undefined ? mergedBlobs : [oldBlob, ...mergedBlobs];
    const [first] = parents;
    const isWorthComparing = content.length >= WORTH_COMPARING && content.length <= LARGE;
    const base = first && (this.#atHand(first) ?? (isWorthComparing && (await this.#readParent(first))));

    let scanned = await since(base || undefined);
    for (const id of base ? parents.slice(1) : parents) {
      const parent = scanned.found.length > 0 && (this.#atHand(id) ?? (await this.#readParent(id)));
      if (parent) scanned = newInBoth(scanned, await since(parent));
    }
    return scanned;
  }

  /** The content, or the reason why it is not scanned. */
  async #nextVersion(id: string): Promise<Buffer | string> {
    const known = this.known.get(id);
    if (known) return this.#throughLfs(known);
    const object = await this.#versions.take();
    if (object.kind === "missing") return MISSING;
    return object.kind === "found" ? this.#throughLfs(object.content) : TOO_LARGE;
  }

  #atHand(id: string): Buffer | undefined {
    const known = this.#recent.take(id) ?? this.known.get(id);
    return known && lfsObjectId(known) === undefined ? known : undefined;
  }

  async #readParent(id: string): Promise<Buffer | undefined> {
    const object = await this.#parents.read(id);
    const content = object.kind === "found" ? this.#throughLfs(object.content) : undefined;
    return typeof content === "string" ? undefined : content;
  }

  /** A push uploads what a pointer stands for, so that is what gets scanned. */
  #throughLfs(blob: Buffer): Buffer | string {
    const file = lfsObjectFile(this.repository, blob);
    if (file === undefined) return blob;
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) return NOT_IN_LFS;
    return size > LIMIT_BYTES ? `in Git LFS, and ${TOO_LARGE}` : readFileSync(file);
  }
}

/** Undefined for a deletion, a submodule or a new mode. A renamed file is scanned, since its path affects verdicts. */
function blobToScan({ oldPath, oldBlob, newBlob, mergedBlobs }: FileChange): string | undefined {
  if (newBlob === undefined || mergedBlobs?.includes(newBlob)) return undefined;
  return newBlob === oldBlob && oldPath === undefined ? undefined : newBlob;
}

/** Large blobs take turns in one buffer, whose pages cost no memory until they are written. */
function reusingAllocator(): (size: number) => Buffer {
  let shared: Buffer | undefined;
  return (size) => {
    if (size <= LARGE) return Buffer.allocUnsafe(size);
    shared ??= Buffer.allocUnsafeSlow(LIMIT_BYTES);
    return shared.subarray(0, size);
  };
}
