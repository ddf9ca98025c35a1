// The files that set the terms of a check: config, policy, rules, ignores and exceptions.
import { readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Repository } from "../git/repository.ts";
import { trackedAmong } from "../git/tracked.ts";
import { UserError } from "../support/errors.ts";
import { decodeText, readOptionalFile } from "../support/files.ts";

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

export function workTreeFiles(repository: Repository): ProjectFiles {
  const { root } = repository;
  return {
    read(name, { limitMiB, contained } = {}) {
      const bytes = readOptionalFile(path.join(root, name), limitMiB);
      if (bytes && contained) refuseOutside(root, name);
      return bytes;
    },
    namesAtRoot: () => readdirSync(root),
    tracked: (names) => trackedAmong(repository, names),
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
