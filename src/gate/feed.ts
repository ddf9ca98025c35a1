// Reads what hooks/launcher.sh has git write to standard input while Node is still starting. See adr/0001.
// The feed only saves time: whatever it lacks, for whatever reason, is asked of git in the ordinary way.
import { readSync, statSync } from "node:fs";
import path from "node:path";
import { type FileChange, parseRawDiff } from "../git/changes.ts";
import { parseObjectHeader } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";

export interface Feed {
  /** How the index differs from HEAD. */
  readonly changes: FileChange[];
  /** Blobs on either side of those changes, by id. */
  readonly blobs: Map<string, Buffer>;
}

const STDIN = 0;
const MOST_BYTES = 8 * 1024 * 1024;
/** Ends the list of changes, and shows that git gave all of it. */
const END_OF_CHANGES = "\n.\n";

export function readFeed(): Feed | undefined {
  const bytes = Buffer.allocUnsafeSlow(MOST_BYTES);
  let filled = 0;
  try {
    for (let read = 1; read > 0 && filled < MOST_BYTES; filled += read) {
      read = readSync(STDIN, bytes, filled, MOST_BYTES - filled, null);
    }
  } catch {
    // Windows reports the end of a pipe as an error.
  }
  return parseFeed(bytes.subarray(0, filled));
}

/** A feed is the lines of `git diff-index --raw`, a line with a dot, and the output of `git cat-file --batch`. */
export function parseFeed(bytes: Buffer): Feed | undefined {
  const listEnd = bytes.indexOf(END_OF_CHANGES);
  const list = bytes.toString("utf8", 0, listEnd);
  // sh cannot hold NULs, so git has quoted any name with a tab, a newline or a quote in it.
  if (listEnd === -1 || list.includes('"')) return undefined;
  const changes = parseRawDiff(list && `${list.replaceAll("\t", "\0").replaceAll("\n", "\0")}\0`);

  const blobs = new Map<string, Buffer>();
  for (let at = listEnd + END_OF_CHANGES.length; ; ) {
    const start = bytes.indexOf("\n", at) + 1;
    if (start === 0) break;
    const header = parseObjectHeader(bytes.toString("latin1", at, start));
    at = header ? start + header.size + 1 : start;
    if (header && at <= bytes.length) blobs.set(header.id, bytes.subarray(start, at - 1));
  }
  return { changes, blobs };
}

/** The repository, from what git and the launcher tell a hook; undefined where that is not enough. */
export function repositoryOfHook(context: GitContext): Repository | undefined {
  const { cwd, env } = context;
  const gitDir = path.resolve(cwd, env.GIT_DIR ?? ".git");
  if (!env.COMMITBRIEF_STATE_DIR || !statSync(gitDir, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const commonDir = path.resolve(cwd, env.COMMITBRIEF_STATE_DIR, "..");
  return { ...context, root: cwd, gitDir, commonDir, prefix: "", bare: false };
}
