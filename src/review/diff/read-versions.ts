// The lines of each version of a file, from git's objects or the work tree, within limits on memory.

import { createReadStream, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { missingObject, readBlobStart } from "../../git/blobs.ts";
import { lfsObjectId } from "../../git/lfs.ts";
import { ObjectReader } from "../../git/objects.ts";
import type { Repository } from "../../git/repository.ts";
import type { DiffChange } from "../../git/user-diff.ts";
import { BINARY_PROBE_BYTES, decodeSource } from "../../support/decode.ts";
import { UserError } from "../../support/errors.ts";
import { plural } from "../../support/text.ts";
import { splitLines } from "./patch.ts";

const MEBIBYTE = 1024 * 1024;
export const FILE_LIMIT_MIB = 8;
const TOTAL_LIMIT_MIB = 128;
const MOST_LINES = 2_000_000;

/** A file's lines, or why it has none to show. */
export type Version = readonly string[] | "binary" | "lfs" | "too-large";

/** Both versions of each change, by blob id. */
export async function readVersions(
  repository: Repository,
  changes: readonly DiffChange[],
): Promise<Map<string, Version>> {
  const limit = FILE_LIMIT_MIB * MEBIBYTE;
  const versions = new Map<string, Version>();
  const total = { bytes: 0, lines: 0 };
  const keep = (id: string, bytes: Buffer, isWhole: boolean): void => {
    const version = toVersion(bytes, isWhole);
    versions.set(id, version);
    if (typeof version === "string") return;
    total.bytes += bytes.length;
    total.lines += version.length;
    if (total.bytes > TOTAL_LIMIT_MIB * MEBIBYTE || total.lines > MOST_LINES) throw tooMuchText();
  };

  const stored = changes.flatMap(({ oldBlob, newBlob, onDisk }) => [oldBlob, onDisk ? undefined : newBlob]);
  const ids = [...new Set(stored)].filter((id) => id !== undefined);
  const reader = new ObjectReader(repository, { limit });
  try {
    reader.ask(ids);
    for (const id of ids) {
      const object = await reader.take();
      if (object.kind === "missing") throw missingObject(id);
      if (object.kind === "found") keep(id, object.content, true);
      else keep(id, await readBlobStart(repository, id, BINARY_PROBE_BYTES), false);
    }
  } finally {
    reader.close();
  }

  for (const change of changes) {
    if (!change.onDisk || !change.newBlob) continue;
    const file = path.join(repository.root, change.path);
    if (statSync(file).size <= limit) keep(change.newBlob, readFileSync(file), true);
    else keep(change.newBlob, await buffer(createReadStream(file, { end: BINARY_PROBE_BYTES })), false);
  }
  return versions;
}

function toVersion(bytes: Buffer, isWhole: boolean): Version {
  const text = decodeSource(bytes);
  if (text === undefined) return "binary";
  if (lfsObjectId(bytes)) return "lfs";
  return isWhole ? splitLines(text) : "too-large";
}

function tooMuchText(): UserError {
  const limit = `${TOTAL_LIMIT_MIB} MiB or ${plural(MOST_LINES, "line")}`;
  return new UserError(`The files to review hold more text than the limit of ${limit}.`, {
    hint: "Narrow the scope with --dir, --exclude-dir, a shorter range or a lower --max-commits.",
  });
}
