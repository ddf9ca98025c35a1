// Where in the repository a path that the user typed leads.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Repository } from "./repository.ts";

export type Standpoint = Pick<Repository, "root" | "prefix">;

/** The path from the root, with forward slashes. It may lead outside. */
export function pathFromRoot({ root, prefix }: Standpoint, typed: string): string {
  const absolute = path.resolve(root, prefix, typed);
  const from = (start: string): string => path.relative(start, absolute).replaceAll(path.sep, "/");
  if (!path.isAbsolute(typed) || !isOutside(from(root))) return from(root);

  // "$PWD/src" may reach the root through a link, as /tmp and /var are on macOS. git accepts that too.
  for (let folder = absolute; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (existsSync(folder) && realpathSync.native(folder) === root) return from(folder);
  }
  return from(root);
}

export function isOutside(fromRoot: string): boolean {
  return fromRoot.split("/")[0] === ".." || path.isAbsolute(fromRoot);
}
