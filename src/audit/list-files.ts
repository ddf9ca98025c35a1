// Lists files and folders as they lie on disk, for `leaks --path`.
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { PathMatcher } from "../git/path-filter.ts";
import { UserError } from "../support/errors.ts";
import { GIT_DIRECTORY, type Skip, UNREADABLE } from "./scan.ts";
import type { DiskFile } from "./scan-disk.ts";

export interface Listing {
  readonly files: DiskFile[];
  readonly skipped: Skip[];
}

interface Found {
  readonly location: Buffer;
  readonly whySkipped?: string;
}

const SEPARATOR = Buffer.from(path.sep);

/** Paths are given from `base`. A link is followed when it is named, and not when it is met in a folder. */
export function listFiles(named: readonly string[], cwd: string, base: string, isWanted: PathMatcher): Listing {
  const [files, skipped] = [new Map<string, DiskFile>(), [] as Skip[]];
  for (const start of named.map((name) => locate(name, cwd))) {
    // The folders above an outside path, such as /tmp/test-1/, say nothing of whether its secrets are real.
    const judgedFrom = fromFolder(base, start.path).startsWith("../") ? start.folder : base;
    const location = Buffer.from(start.path);
    for (const found of start.path === start.folder ? walk(location) : [{ location } as Found]) {
      const name = found.location.toString();
      const file = { path: fromFolder(base, name), judgedAs: fromFolder(judgedFrom, name), location: found.location };
      if (!isWanted(file.path)) continue;
      if (found.whySkipped) skipped.push({ file: file.path, reason: found.whySkipped });
      else files.set(found.location.toString("latin1"), file);
    }
  }
  return { files: [...files.values()], skipped };
}

/** Names are kept as bytes, since they need not be UTF-8. */
function* walk(folder: Buffer): Generator<Found> {
  const entries = readFolder(folder);
  if (entries === undefined) yield { location: folder, whySkipped: UNREADABLE };
  for (const entry of entries ?? []) {
    const location = Buffer.concat([folder, SEPARATOR, Buffer.from(entry.name, "latin1")]);
    if (entry.isFile() || entry.isSymbolicLink()) yield { location };
    else if (entry.name === ".git") yield { location, whySkipped: GIT_DIRECTORY };
    else if (entry.isDirectory()) yield* walk(location);
  }
}

function locate(name: string, cwd: string): { path: string; folder: string } {
  const typed = path.resolve(cwd, name);
  const stats = name === "" ? undefined : statSync(typed, { throwIfNoEntry: false });
  if (stats === undefined) {
    throw new UserError(`There is no file or folder "${name}".`, {
      hint: "Check its spelling. --path takes no globs.",
    });
  }
  if (!stats.isFile() && !stats.isDirectory()) {
    throw new UserError(`${name} is neither a file nor a folder.`, { hint: "To scan a pipe, use --stdin." });
  }
  const real = realpathSync.native(typed);
  return { path: real, folder: stats.isDirectory() ? real : path.dirname(real) };
}

function readFolder(folder: Buffer): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true, encoding: "latin1" });
  } catch {
    return undefined;
  }
}

function fromFolder(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, "/");
}
