import { headCommit } from "./refs.ts";
import type { Repository } from "./repository.ts";
import { gitFailure, tryGit } from "./run.ts";

export interface TreeFile {
  readonly path: string;
  readonly mode: string;
  readonly blob: string;
  /** Where it lies on disk, as bytes, since a name need not be UTF-8. Absent in a bare repository. */
  readonly location?: Uint8Array;
}

/** Every tracked file, once. A bare repository gives those of HEAD. */
export async function listTreeFiles(repository: Repository): Promise<TreeFile[]> {
  const args = repository.bare ? ["ls-tree", "-r", "-z", "HEAD"] : ["ls-files", "--stage", "-z"];
  if (repository.bare && (await headCommit(repository)) === undefined) return [];
  const result = await tryGit(repository, args);
  if (result.status !== 0) throw gitFailure(args, result);

  const root = Buffer.from(`${repository.root}/`);
  // `MODE ID STAGE<tab>NAME` from ls-files, with a line for each side of a conflict; `MODE TYPE ID<tab>NAME` from ls-tree.
  const entries = result.stdout.toString("latin1").matchAll(/(\d+) (?:(?:blob|commit) )?(\w+)(?: \d)?\t([^\0]+)\0/g);
  const files = new Map<string, TreeFile>();
  for (const [, mode = "", blob = "", name = ""] of entries) {
    const bytes = Buffer.from(name, "latin1");
    const location = repository.bare ? undefined : Buffer.concat([root, bytes]);
    files.set(name, { path: bytes.toString(), mode, blob, location });
  }
  return [...files.values()];
}
