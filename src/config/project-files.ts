// The files that set the terms of a check: config, policy, rules, ignores and exceptions.
import { readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { elsewhere, type Repository } from "../git/repository.ts";
import { outsideCheckout } from "../git/sparse.ts";
import { trackedAmong } from "../git/tracked.ts";
import { UserError } from "../support/errors.ts";
import { decodeText, readOptionalFile } from "../support/files.ts";
import { PERSONAL_CONFIG, personalConfigFile, personalRoot } from "./locations.ts";

/** The work tree's files, or those of a pull request's base. Names count from the root. */
export interface ProjectFiles {
  /** Undefined when there is no such file. */
  read(name: string, options?: ReadOptions): Buffer | undefined;
  namesAtRoot(): string[];
  /** Those of `names` whose content comes from the repository, and not from the user. */
  tracked(names: readonly string[]): Promise<string[]>;
}

export interface ReadOptions {
  readonly limitMiB?: number;
  /** Refuses a link that leaves the project. A cloned repository could otherwise have any of the user's files read. */
  readonly contained?: boolean;
}

/** Takes an absolute path. */
export type ReadFile = (file: string) => Buffer | undefined;

/** Where the team's files usually are. */
const USUAL_FOLDERS = [".", ".config", ".commitbrief"];

/** One for each opened repository, since in a sparse checkout it remembers what git has listed. */
const workTrees = new WeakMap<Repository, ProjectFiles>();

/** A file that a sparse checkout leaves out is read from the index, so that the team's settings still apply. */
export function workTreeFiles(repository: Repository): ProjectFiles {
  const files = workTrees.get(repository) ?? openWorkTree(repository);
  workTrees.set(repository, files);
  return files;
}

/** Reads what lies under `root` from `project`, and any other file, such as the user's own config, from the disk. */
export function fileReader(root: string, project: ProjectFiles, userFile?: string): ReadFile {
  const inside = root.endsWith(path.sep) ? root : root + path.sep;
  return (file) =>
    file !== userFile && file.startsWith(inside)
      ? project.read(file.slice(inside.length).replaceAll(path.sep, "/"))
      : readOptionalFile(file);
}

function openWorkTree(repository: Repository): ProjectFiles {
  const { root } = repository;
  const readLeftOut = outsideCheckout(repository, USUAL_FOLDERS);
  const isBorrowed = (name: string): boolean => name === PERSONAL_CONFIG && personalRoot(repository) !== root;
  const borrowed = (): string => personalConfigFile(personalRoot(repository));
  return {
    read(name, { limitMiB, contained } = {}) {
      const bytes = readOptionalFile(path.join(root, name), limitMiB);
      if (bytes && contained) refuseOutside(root, name);
      return bytes ?? readLeftOut?.(name) ?? (isBorrowed(name) ? readOptionalFile(borrowed()) : undefined);
    },
    namesAtRoot: () => readdirSync(root),
    async tracked(names) {
      const here = await trackedAmong(repository, names);
      if (!names.some(isBorrowed)) return here;
      return [
        ...here,
        ...(await trackedAmong(await elsewhere(repository, personalRoot(repository)), [PERSONAL_CONFIG])),
      ];
    },
  };
}

export function readProjectText(files: ProjectFiles, name: string, options?: ReadOptions): string | undefined {
  const bytes = files.read(name, options);
  return bytes && decodeText(bytes, name);
}

function refuseOutside(root: string, name: string): void {
  const [top] = path.relative(realpathSync(root), realpathSync(path.join(root, name))).split(path.sep);
  if (top !== ".." && top !== ".git" && !top?.endsWith(":")) return;
  throw new UserError(`${name} links to a file outside the work tree.`, { hint: "Replace the link with a copy." });
}
