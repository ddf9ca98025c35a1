import { DELETED_MODE, type FileChange } from "../git/changes.ts";
import type { Change } from "./file-reviews.ts";

/** What a change is indexed under. A deletion has no new content, so it goes by the old, under a name no file has. */
export function storedAs({ path, oldBlob, newBlob, mode }: FileChange): Change | undefined {
  if (newBlob) return { path, oldBlob, newBlob };
  return mode === DELETED_MODE && oldBlob ? { path: `${path}\0deleted`, newBlob: oldBlob } : undefined;
}
