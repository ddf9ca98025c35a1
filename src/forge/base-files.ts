// A pull request must not set the terms of its own review, and it may be what is checked out. So the team's files
// are read from the base commit. See adr/0045.
import path from "node:path";
import { parseGitleaksFile } from "../config/gitleaks-file.ts";
import { PERSONAL_CONFIG } from "../config/locations.ts";
import { type ProjectFiles, workTreeFiles } from "../config/project-files.ts";
import { fingerprint } from "../findings/fingerprint.ts";
import { SYMLINK_MODE } from "../git/changes.ts";
import type { TreeEntry, TreeReader } from "../git/commit-tree.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../support/errors.ts";

/** `ProjectFiles` answers at once, so all that it could be asked for is read ahead. Any other file counts as absent. */
const SETTINGS_FILE = /^(\.config\/|\.)?(commitbrief|gitleaks)[^/]*$|^\.commitbrief\/|^package\.json$/i;
const SETTINGS_FOLDERS = [".config", ".commitbrief"];
const MOST_LINKS = 8;

export interface BaseFiles extends ProjectFiles {
  /** Changes when any of the files does. */
  readonly digest: string;
}

/** The clone adds its personal config, unless git tracks that: it may then be the pull request's. */
export async function readBaseFiles(reader: TreeReader, commit: string, clone?: Repository): Promise<BaseFiles> {
  const tree = new CommitTree(reader, commit);
  const atRoot = await tree.namesIn("");
  const inFolders = await Promise.all(SETTINGS_FOLDERS.map((folder) => tree.namesIn(folder)));
  const names = new Set([...atRoot, ...inFolders.flat()].filter((name) => SETTINGS_FILE.test(name)));
  const contents = new Map<string, Buffer>();
  for (const name of names) {
    const content = await tree.read(name);
    if (content) contents.set(name, content);
    const isGitleaks = name.endsWith(".toml") || !SETTINGS_FILE.test(name);
    const extended = content && isGitleaks && fileExtendedBy(name, content);
    if (extended) names.add(extended);
  }

  const own = clone && !clone.bare ? workTreeFiles(clone) : undefined;
  const personal = (await own?.tracked([PERSONAL_CONFIG]))?.length === 0 ? own : undefined;
  return {
    digest: fingerprint(...[...contents].flatMap(([name, content]) => [name, content.toString("latin1")])),
    read(name, { limitMiB = Number.POSITIVE_INFINITY } = {}) {
      const content = contents.get(path.posix.normalize(name));
      if (!content) return name === PERSONAL_CONFIG ? personal?.read(name) : undefined;
      if (content.length <= limitMiB * 1024 * 1024) return content;
      throw new UserError(`${name} on the base branch is larger than ${limitMiB} MiB.`, { hint: "Shorten it." });
    },
    namesAtRoot: () => atRoot,
    tracked: async (asked) => asked.filter((name) => contents.has(name)),
  };
}

/** A file that does not parse names none. The config's own reader then says what is wrong with it. */
function fileExtendedBy(name: string, content: Buffer): string | undefined {
  try {
    return parseGitleaksFile(name, content).extend.path;
  } catch {
    return undefined;
  }
}

/** Follows links within the commit, since teams link their rules to a file that other tools read too. */
class CommitTree {
  readonly #reader: TreeReader;
  readonly #commit: string;
  readonly #listings = new Map<string, Promise<TreeEntry[]>>();

  constructor(reader: TreeReader, commit: string) {
    this.#reader = reader;
    this.#commit = commit;
  }

  async namesIn(folder: string): Promise<string[]> {
    const entry = folder ? await this.#find(folder) : undefined;
    if (folder && entry?.type !== "tree") return [];
    return (await this.#list(entry)).map((each) => path.posix.join(folder, path.posix.basename(each.path)));
  }

  async read(name: string): Promise<Buffer | undefined> {
    const entry = await this.#find(name);
    return entry?.type === "blob" ? this.#reader.readBlob(entry) : undefined;
  }

  #list(folder: TreeEntry | undefined): Promise<TreeEntry[]> {
    const key = folder?.path ?? "";
    const listing = this.#listings.get(key) ?? this.#reader.listFolder(this.#commit, folder);
    this.#listings.set(key, listing);
    return listing;
  }

  async #find(name: string, links = 0): Promise<TreeEntry | undefined> {
    let entry: TreeEntry | undefined;
    for (const part of name.split("/").filter(Boolean)) {
      const siblings: TreeEntry[] = !entry || entry.type === "tree" ? await this.#list(entry) : [];
      entry = siblings.find((each) => path.posix.basename(each.path) === part);
      if (!entry) return undefined;
      if (entry.mode === SYMLINK_MODE) entry = await this.#follow(entry, links);
    }
    return entry;
  }

  async #follow(link: TreeEntry, links: number): Promise<TreeEntry> {
    const text = String(await this.#reader.readBlob(link));
    const target = path.posix.join(path.posix.dirname(link.path), text);
    const found = links < MOST_LINKS && !text.startsWith("/") && (await this.#find(target, links + 1));
    if (found) return found;
    throw new UserError(`${link.path} on the base branch is a link that leads to no file of the repository.`, {
      hint: "Replace the link with a copy.",
    });
  }
}
