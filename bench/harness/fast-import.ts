import { spawn } from "node:child_process";
import { once } from "node:events";
import { pipeline } from "node:stream/promises";
import type { Folder } from "./folder.ts";

/** The files that one commit writes; null deletes one. */
export type CommitFiles = ReadonlyMap<string, string | null>;

const FIRST_DATE = 1_600_000_000;

/** Writes a line of commits to `main`, far faster than `git commit` would. */
export async function importCommits(repository: Folder, commits: Iterable<CommitFiles>): Promise<void> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  function* commands(): Generator<string> {
    let count = 0;
    for (const files of commits) {
      const date = FIRST_DATE + 3600 * count++;
      yield `commit refs/heads/main\ncommitter Dev <dev@example.com> ${date} +0000\n${data(`Make change ${count}\n`)}`;
      for (const [file, text] of files) yield text === null ? `D ${file}\n` : `M 644 inline ${file}\n${data(text)}`;
    }
  }
  const options = { cwd: repository.dir, env: repository.env };
  const git = spawn("git", ["-c", "pack.compression=1", "fast-import", "--quiet"], options);
  git.stderr.pipe(process.stderr);
  const [[status]] = await Promise.all([once(git, "close"), pipeline(commands(), git.stdin)]);
  if (status !== 0) throw new Error(`git fast-import ended with ${status}.`);
}
