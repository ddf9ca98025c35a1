import path from "node:path";
import type { Repository } from "./repository.ts";

const LONGEST_POINTER = 1024;
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n/;

/** The id of the content that a blob stands for, or undefined when the blob is no pointer. */
export function lfsObjectId(blob: Buffer): string | undefined {
  return blob.length <= LONGEST_POINTER ? POINTER.exec(blob.toString("latin1"))?.[1] : undefined;
}

/** Where Git LFS keeps that content. */
export function lfsObjectFile({ commonDir }: Pick<Repository, "commonDir">, blob: Buffer): string | undefined {
  const id = lfsObjectId(blob);
  return id && path.join(commonDir, "lfs", "objects", id.slice(0, 2), id.slice(2, 4), id);
}
