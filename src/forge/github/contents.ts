import pLimit from "p-limit";
import { ObjectReader } from "../../git/objects.ts";
import type { Repository } from "../../git/repository.ts";
import { offline } from "../../git/run.ts";
import type { PullApi } from "./api.ts";

const REQUESTS_AT_ONCE = 6;

export interface BlobName {
  readonly id: string;
  readonly path: string;
}

/** Blobs by id: from the clone where it has them, which spares GitHub's rate limit, and else from GitHub. */
export async function readContents(
  api: PullApi,
  clone: Repository | undefined,
  names: readonly BlobName[],
): Promise<Map<string, Buffer>> {
  const paths = new Map(names.map(({ id, path }) => [id, path]));
  const contents = clone ? await presentIn(clone, [...paths.keys()]) : new Map<string, Buffer>();
  const limit = pLimit(REQUESTS_AT_ONCE);
  const missing = [...paths].filter(([id]) => !contents.has(id));
  try {
    await limit.map(missing, async ([id, path]) => contents.set(id, await api.blob(id, path)));
  } finally {
    limit.clearQueue();
  }
  return contents;
}

async function presentIn(clone: Repository, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  const reader = new ObjectReader(offline(clone));
  try {
    reader.ask(ids);
    for (const id of ids) {
      const object = await reader.take();
      if (object.kind === "found") contents.set(id, object.content);
    }
    return contents;
  } finally {
    reader.close();
  }
}
