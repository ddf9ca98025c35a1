// A read-only view of the reviewed tree. Related code and the model's tools read the repository through it alone.
// It holds tracked regular files that nothing excludes, and masks each file whole before a line of it leaves.
import { ObjectReader } from "../../git/objects.ts";
import type { Repository } from "../../git/repository.ts";
import type { Mask, Masker } from "../../leaks/masker.ts";
import { BINARY_PROBE_BYTES, decodeSource } from "../../support/decode.ts";
import { splitLines } from "../diff/patch.ts";
import { wordFinder } from "./find-words.ts";

export const LARGEST_FILE_MIB = 1;
const MOST_FILES_FOR_A_WORD = 5000;

/** `lines` are the masked lines of a changed file. Its blob may not be stored yet, or not be known. */
export type ViewFile =
  { readonly blob: string; readonly lines?: undefined } | { readonly blob?: string; readonly lines: readonly string[] };

export type Unreadable = "absent" | "binary" | "too-large";

/** For each word, the files that hold it. */
export type Occurrences = ReadonlyMap<string, readonly Occurrence[]>;

interface Occurrence {
  readonly path: string;
  readonly isDeclared: boolean;
}

export class View {
  readonly #repository: Repository;
  readonly #files: ReadonlyMap<string, ViewFile>;
  readonly #masker: Masker;
  #learning: Promise<void> | undefined;
  /** Paths that were scanned and hold nothing to mask. */
  readonly #clean = new Set<string>();
  readonly mask: Mask;

  constructor(repository: Repository, files: ReadonlyMap<string, ViewFile>, masker: Masker) {
    this.#repository = repository;
    this.#files = files;
    this.#masker = masker;
    this.mask = masker.mask;
  }

  /** The file of that name, or the files under that folder, in order. A path may hold a secret: mask it to show it. */
  paths(under = ""): string[] {
    const all = [...this.#files.keys()];
    return (under === "" ? all : all.filter((path) => path === under || path.startsWith(`${under}/`))).sort();
  }

  /** Changes whenever a file in the view does. */
  contentKey(): string {
    return JSON.stringify([...this.#files].map(([path, { blob, lines }]) => [path, blob ?? lines]));
  }

  blobOf(path: string): string | undefined {
    return this.#files.get(path)?.blob;
  }

  /** The masked lines of a few files. A value that one of them shows to be a secret is hidden in all. */
  async read(paths: readonly string[]): Promise<Map<string, readonly string[]>> {
    const texts: [path: string, text: string][] = [];
    for await (const [path, content] of this.#contents(paths)) {
      const text = typeof content === "string" ? undefined : decodeSource(content);
      if (text !== undefined) texts.push([path, text]);
    }
    for (const [path, text] of texts) this.#masker.learn(text, path);
    return new Map(texts.map(([path, text]) => [path, splitLines(this.mask(text, path))]));
  }

  /**
   * The masked text of any number of files, one at a time. The secrets of the whole tree are learned first, so that
   * what is hidden does not depend on the order in which a model asks.
   */
  async *texts(paths: readonly string[]): AsyncGenerator<[string, { masked: string } | Unreadable]> {
    this.#learning ??= this.#learnAll();
    await this.#learning;
    for await (const [path, content] of this.#contents(paths)) {
      const text = typeof content === "string" ? undefined : decodeSource(content);
      if (text === undefined) {
        yield [path, typeof content === "string" ? content : "binary"];
        continue;
      }
      const masked = this.#clean.has(path) ? text : this.mask(text, path);
      if (masked === text) this.#clean.add(path);
      yield [path, { masked }];
    }
  }

  /** Which files hold each word. This needs no masking: it takes whole words, and gives no text back. */
  async occurrences(words: ReadonlySet<string>, paths: readonly string[]): Promise<Occurrences> {
    const found = new Map([...words].map((word): [string, Occurrence[]] => [word, []]));
    const wordsIn = wordFinder(words);
    for await (const [path, content] of this.#contents(words.size > 0 ? paths : [])) {
      if (typeof content === "string") continue;
      // Only UTF-16 has to be decoded, and only text with a NUL can be that.
      const hasNul = content.subarray(0, BINARY_PROBE_BYTES).includes(0);
      for (const { word, isDeclared } of wordsIn(hasNul ? Buffer.from(decodeSource(content) ?? "") : content)) {
        const files = found.get(word) ?? [];
        if (isDeclared || files.length < MOST_FILES_FOR_A_WORD) files.push({ path, isDeclared });
      }
    }
    return found;
  }

  async #learnAll(): Promise<void> {
    for await (const [path, content] of this.#contents(this.paths())) {
      if (typeof content !== "string") this.#masker.learn(decodeSource(content) ?? "", path);
    }
  }

  async *#contents(paths: readonly string[]): AsyncGenerator<[string, Buffer | Unreadable]> {
    const files = paths.map((path) => [path, this.#files.get(path)] as const);
    const reader = new ObjectReader(this.#repository, { limit: LARGEST_FILE_MIB * 1024 * 1024 });
    try {
      reader.ask(files.flatMap(([, file]) => (file && !file.lines ? file.blob : [])));
      for (const [path, file] of files) {
        const object = file && !file.lines ? await reader.take() : undefined;
        if (file?.lines) yield [path, Buffer.from(file.lines.map((line) => `${line}\n`).join(""))];
        else if (object?.kind === "found") yield [path, object.content];
        else yield [path, object?.kind === "too-large" ? "too-large" : "absent"];
      }
    } finally {
      reader.close();
    }
  }
}
