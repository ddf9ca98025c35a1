import { UserError } from "../support/errors.ts";
import { ObjectReader } from "./objects.ts";
import { FETCH_HINT, type GitContext } from "./run.ts";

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
