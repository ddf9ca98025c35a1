import { UserError } from "../support/errors.ts";
import { ObjectReader } from "./objects.ts";
import { FETCH_HINT, type GitContext, gitFailure, startGit } from "./run.ts";

/** The content of each blob, by id. One of more than `limit` bytes is left out; a missing one is an error. */
export async function readBlobs(
  context: GitContext,
  ids: readonly string[],
  limit?: number,
): Promise<Map<string, Buffer>> {
  const distinct = [...new Set(ids)];
  const contents = new Map<string, Buffer>();
  const reader = new ObjectReader(context, { limit });
  try {
    reader.ask(distinct);
    for (const id of distinct) {
      const object = await reader.take();
      if (object.kind === "missing") throw missingObject(id);
      if (object.kind === "found") contents.set(id, object.content);
    }
    return contents;
  } finally {
    reader.close();
  }
}

export const MISSING_OBJECT_HINT = `${FETCH_HINT} In any other, \`git fsck\` shows the damage.`;

export function missingObject(what: string): UserError {
  return new UserError(`This clone does not have ${what}.`, { hint: MISSING_OBJECT_HINT });
}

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
