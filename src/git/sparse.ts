// Reads the tracked files that a sparse checkout keeps off the disk.
import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "../support/errors.ts";
import type { Repository } from "./repository.ts";
import { gitFailure, tryGitSync } from "./run.ts";

/** Gives the content for a path from the root; undefined for any file that the checkout has not left out. */
export type ReadOutsideCheckout = (file: string) => Buffer | undefined;

/** Undefined when the checkout is whole. git is asked once about all the `likely` folders, and once for each other. */
export function outsideCheckout(repository: Repository, likely: readonly string[]): ReadOutsideCheckout | undefined {
  if (!existsSync(path.join(repository.gitDir, "info", "sparse-checkout"))) return undefined;
  const top = { ...repository, cwd: repository.root };
  const listed = new Set<string>();
  const blobs = new Map<string, string>();

  return (file) => {
    const folder = path.posix.dirname(file);
    if (!listed.has(folder)) {
      const folders = [folder, ...likely].filter((each) => !listed.has(each) && listed.add(each));
      for (const [name, blob] of leftOutIn(top, folders)) blobs.set(name, blob);
    }
    const blob = blobs.get(file);
    if (blob === undefined) return undefined;
    const { status, stdout } = tryGitSync(top, ["cat-file", "blob", blob]);
    if (status === 0) return stdout;
    throw new UserError(`${file} is outside this sparse checkout, and this clone has not fetched it.`, {
      hint: `Bring it in with: git sparse-checkout add ${file.split("/")[0]}`,
    });
  };
}

function leftOutIn(top: Repository, folders: readonly string[]): [file: string, blob: string][] {
  const globs = folders.map((folder) => `:(glob)${path.posix.join(folder, "*")}`);
  const args = ["--no-literal-pathspecs", "ls-files", "-t", "--stage", "-z", "--", ...globs];
  const result = tryGitSync(top, args);
  if (result.status !== 0) throw gitFailure(args, result);
  // A record is `S 100644 BLOB 0\tPATH`, where S marks a file that is not checked out.
  const records = String(result.stdout).matchAll(/(?:^|\0)S \d+ (\w+) \d\t([^\0]+)/g);
  return [...records].map(([, blob = "", file = ""]) => [file, blob]);
}
