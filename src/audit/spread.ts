// How far a secret in history has spread: which refs reach it, and which branches still hold it.
import { ObjectReader } from "../git/objects.ts";
import { type NamedCommit, refsReaching } from "../git/reach.ts";
import type { Repository } from "../git/repository.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { LIMIT_BYTES } from "./scan.ts";
import { scanFile } from "./scan-file.ts";
import type { SecretPlace } from "./secret-places.ts";

export interface Spread {
  readonly refs: readonly NamedCommit[];
  /** The branches whose last commit holds it. Only looked for when the tree does not. */
  readonly tips: readonly NamedCommit[];
  readonly isPushed: boolean;
}

export async function findSpread(
  repository: Repository,
  scanner: Scanner,
  places: readonly SecretPlace[],
): Promise<Map<SecretPlace, Spread>> {
  const reaching = await refsReaching(repository, places.flatMap(commitsOf));
  const files = new FileLookup(repository, scanner);
  const spread = new Map<SecretPlace, Spread>();
  try {
    for (const place of places) {
      const refs = [...new Set(commitsOf(place).flatMap((id) => reaching.get(id) ?? []))];
      const isGone = place.present.length === 0 && place.part === "content";
      const tips: NamedCommit[] = [];
      for (const ref of isGone ? refs : []) if (ref.kind !== "tag" && (await files.holds(ref, place))) tips.push(ref);
      // A bare repository has no remote-tracking branches, and gets its commits by a push or a fetch.
      const isPushed = repository.bare || refs.some(({ kind }) => kind === "remote branch");
      spread.set(place, { refs, tips, isPushed });
    }
    return spread;
  } finally {
    files.close();
  }
}

export function commitsOf({ added }: SecretPlace): string[] {
  return added.flatMap(({ commit }) => commit ?? []);
}

/** Reads files at the tips of branches. Most branches share a version, which is scanned once. */
class FileLookup {
  readonly #reader: ObjectReader;
  readonly #valuesByBlob = new Map<string, Set<string>>();
  readonly #valuesByName = new Map<string, Set<string>>();

  constructor(
    repository: Repository,
    private readonly scanner: Scanner,
  ) {
    this.#reader = new ObjectReader(repository, { limit: LIMIT_BYTES });
  }

  async holds({ commit }: NamedCommit, { paths, leak }: SecretPlace): Promise<boolean> {
    // git is asked one name a line.
    for (const path of paths.filter((path) => !path.includes("\n"))) {
      const name = `${commit}:${path}`;
      const values = this.#valuesByName.get(name) ?? (await this.#readValues(name, path));
      this.#valuesByName.set(name, values);
      if (values.has(leak.digest)) return true;
    }
    return false;
  }

  close(): void {
    this.#reader.close();
  }

  async #readValues(name: string, path: string): Promise<Set<string>> {
    const object = await this.#reader.read(name);
    if (object.kind !== "found") return new Set();
    const known = this.#valuesByBlob.get(`${object.id} ${path}`);
    if (known) return known;
    const { found } = await scanFile(this.scanner, undefined, { path, content: object.content });
    const values = new Set(found.map(({ leak }) => leak.digest));
    this.#valuesByBlob.set(`${object.id} ${path}`, values);
    return values;
  }
}
