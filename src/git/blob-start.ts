import { type GitContext, gitFailure, startGit } from "./run.ts";

/** The first `length` bytes of a blob that is longer than that, without reading the rest. */
export async function readBlobStart(context: GitContext, id: string, length: number): Promise<Buffer> {
  const args = ["cat-file", "blob", id];
  const { child, ended } = startGit(context, args);
  child.stdin.end();
  let start = Buffer.alloc(0);
  for await (const chunk of child.stdout) {
    start = Buffer.concat([start, chunk]);
    // Leaving the loop closes the pipe, which ends git.
    if (start.length >= length) return start.subarray(0, length);
  }
  throw gitFailure(args, await ended);
}
