// A read-only view of the reviewed tree. Related code and the model's tools read the repository through it alone.
// It holds tracked regular files that nothing excludes, and masks each file whole before a line of it leaves.
import { ObjectReader } from "../../git/objects.ts";
import type { Repository } from "../../git/repository.ts";
import { offline } from "../../git/run.ts";
import { splitLines } from "../diff/patch.ts";

export const LARGEST_FILE_MIB = 1;
/** As in git, a NUL among this many first bytes makes a file binary. */
const BINARY_PROBE_BYTES = 8000;
/** In a partial clone git exits at each object that it lacks, so a scan gives up after so many. */
const MOST_MISSING = 20;

/** A blob's id, or the masked lines of a file that the review has read already. */
export type Source = string | readonly string[];

export type Unreadable = "absent" | "binary" | "too-large" | "not-fetched";

export class View {
  readonly #repository: Repository;
  readonly #files: ReadonlyMap<string, Source>;
  readonly #read = new Map<string, readonly string[] | Unreadable>();
  /** Paths that were scanned and hold nothing to mask. */
  readonly #clean = new Set<string>();
  readonly mask: (text: string, path?: string) => string;

  constructor(repository: Repository, files: ReadonlyMap<string, Source>, mask: View["mask"]) {
    this.#repository = offline(repository);
    this.#files = files;
    this.mask = mask;
  }

  /** The file of that name, or the files under that folder, in order. A path may hold a secret: mask it to show it. */
  paths(under = ""): string[] {
    const all = [...this.#files.keys()];
    return (under === "" ? all : all.filter((path) => path === under || path.startsWith(`${under}/`))).sort();
  }

  /** The masked lines of a file. */
  async lines(path: string): Promise<readonly string[] | Unreadable> {
    await this.preload([path]);
    return this.#read.get(path) ?? "absent";
  }

  /** Reads files with one git process, ahead of the calls to `lines`. */
  async preload(paths: readonly string[]): Promise<void> {
    for await (const [path, text] of this.texts(paths.filter((path) => !this.#read.has(path)))) {
      this.#read.set(path, typeof text === "string" ? text : splitLines(text.masked));
    }
  }

  /** The masked text of each file, one at a time, without keeping any. */
  async *texts(paths: readonly string[]): AsyncGenerator<[string, { masked: string } | Unreadable]> {
    for await (const [path, content] of this.#contents(paths)) {
      if (typeof content === "string") {
        yield [path, content];
        continue;
      }
      const text = new TextDecoder().decode(content);
      const masked = this.#clean.has(path) ? text : this.mask(text, path);
      if (masked === text) this.#clean.add(path);
      yield [path, { masked }];
    }
  }

  async *#contents(paths: readonly string[]): AsyncGenerator<[string, Buffer | Unreadable]> {
    const sources = paths.map((path) => [path, this.#files.get(path)] as const);
    const reader = new ObjectReader(this.#repository, { limit: LARGEST_FILE_MIB * 1024 * 1024 });
    let missing = 0;
    const take = async (): Promise<Buffer | Unreadable> => {
      const object = missing < MOST_MISSING ? await reader.take() : undefined;
      if (object?.kind === "found")
        return object.content.subarray(0, BINARY_PROBE_BYTES).includes(0) ? "binary" : object.content;
      if (object?.kind === "too-large") return "too-large";
      missing += 1;
      return "not-fetched";
    };
    try {
      reader.ask(sources.flatMap(([, source]) => (typeof source === "string" ? source : [])));
      for (const [path, source] of sources) {
        if (source === undefined) yield [path, "absent"];
        else yield [path, typeof source === "string" ? await take() : Buffer.from(`${source.join("\n")}\n`)];
      }
    } finally {
      reader.close();
    }
  }
}
