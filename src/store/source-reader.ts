// The lines of the files that findings are followed into. git is started only for content that is not at hand.
import path from "node:path";
import { missingObject } from "../git/blobs.ts";
import { ObjectReader, type StoredObject } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import type { DiffChange } from "../git/user-diff.ts";
import { decodeSource } from "../support/decode.ts";
import { isUserError } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";

/** No larger file is reviewed. It reads as empty, as a binary file does. */
const FILE_LIMIT_MIB = 8;

/** Each method gives undefined where there is no such file. */
export class SourceReader {
  readonly #root: string;
  readonly #objects: ObjectReader;
  readonly #known: ReadonlyMap<string, Buffer> | undefined;

  constructor(repository: Repository, known?: ReadonlyMap<string, Buffer>) {
    this.#root = repository.root;
    this.#objects = new ObjectReader(repository, { limit: FILE_LIMIT_MIB * 1024 * 1024 });
    this.#known = known;
  }

  async afterChange({ path: file, newBlob, onDisk }: DiffChange): Promise<string[] | undefined> {
    if (onDisk) return this.onDisk(file);
    const lines = await this.blob(newBlob);
    if (newBlob && !lines) throw missingObject(newBlob);
    return lines;
  }

  async blob(id: string | undefined): Promise<string[] | undefined> {
    if (id === undefined) return undefined;
    const known = this.#known?.get(id);
    return known ? linesOf(known) : linesOfObject(await this.#objects.read(id));
  }

  /** A file of a commit, or of the index. git takes one name on each line, so a name with a newline is not found. */
  async inTree(commit: string | undefined, file: string): Promise<string[] | undefined> {
    return file.includes("\n") ? undefined : linesOfObject(await this.#objects.read(`${commit ?? ":0"}:${file}`));
  }

  onDisk(file: string): string[] | undefined {
    try {
      const bytes = readOptionalFile(path.join(this.#root, file), FILE_LIMIT_MIB);
      return bytes && linesOf(bytes);
    } catch (error) {
      if (isUserError(error)) return [];
      throw error;
    }
  }

  close(): void {
    this.#objects.close();
  }
}

function linesOfObject(object: StoredObject): string[] | undefined {
  if (object.kind === "missing") return undefined;
  return object.kind === "found" ? linesOf(object.content) : [];
}

function linesOf(bytes: Buffer): string[] {
  const lines = decodeSource(bytes)?.split("\n") ?? [];
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
