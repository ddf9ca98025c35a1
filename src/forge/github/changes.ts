// Which files a pull request changes, at one head commit, however large it is.
import { parseHunks } from "../../review/diff/hunks.ts";
import type { SuppliedPatch } from "../../review/request.ts";
import { UserError } from "../../support/errors.ts";
import type { Pull, PullApi, PullFile, Tree } from "./api.ts";

const ATTEMPTS = 3;
const SUBMODULE_DIFF = /^@@ .* @@(\n[-+]Subproject commit [0-9a-f]{40,}){1,2}\n?$/;

export interface PullChange extends Pick<SuppliedPatch, "path" | "oldPath" | "status" | "diff"> {
  readonly newBlob?: string;
  /** Known only where GitHub gave no diff. */
  readonly oldBlob?: string;
}

export interface Snapshot {
  readonly pull: Pull;
  readonly changes: readonly PullChange[];
  /** Changed files that GitHub would not name in any way. */
  readonly unlisted: number;
}

export async function readSnapshot(api: PullApi): Promise<Snapshot> {
  const { pull, files } = await listAtOneCommit(api);
  const listed = files.map(toChange);
  const isCut = files.length < pull.changed_files;
  const needsOldBlob = ({ diff, status }: PullChange): boolean => diff === undefined && status !== "added";
  if (!isCut && !listed.some(needsOldBlob)) return { pull, changes: listed, unlisted: 0 };

  const base = await api.tree(await api.mergeBase(pull), "all");
  const oldIds = new Map(base.tree.map(({ path, sha }) => [path, sha]));
  const changes = listed.map((change) =>
    needsOldBlob(change) ? { ...change, oldBlob: oldIds.get(change.oldPath ?? change.path) } : change,
  );
  if (!isCut) return { pull, changes, unlisted: 0 };

  const head = await api.tree(pull.head.sha, "all");
  if (base.truncated || head.truncated) return { pull, changes, unlisted: pull.changed_files - files.length };
  return { pull, changes: [...changes, ...changesBeyond(listed, blobsOf(base), blobsOf(head))], unlisted: 0 };
}

/** The list of files cannot be asked for by commit, so it counts only if the branches stood still around it. */
async function listAtOneCommit(api: PullApi): Promise<{ pull: Pull; files: PullFile[] }> {
  let before = await api.pull();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const files = await api.files();
    const pull = await api.pull();
    if (pull.head.sha === before.head.sha && pull.base.sha === before.base.sha) return { pull, files };
    before = pull;
  }
  throw new UserError(`${api.label} kept changing while it was read.`, { hint: "Run it again when the pushes end." });
}

function toChange({ filename: path, previous_filename: oldPath, sha, patch, ...file }: PullFile): PullChange {
  const status = file.status === "removed" ? "deleted" : file.status === "added" ? "added" : "modified";
  const diff = patch && parseHunks(patch)?.length ? patch : undefined;
  const hasBlob = status !== "deleted" && !SUBMODULE_DIFF.test(diff ?? "");
  return { path, oldPath, status, diff, newBlob: hasBlob ? (sha ?? undefined) : undefined };
}

function blobsOf({ tree }: Tree): Map<string, string> {
  return new Map(tree.flatMap(({ path, type, sha }) => (type === "blob" ? [[path, sha]] : [])));
}

function changesBeyond(
  listed: readonly PullChange[],
  oldBlobs: ReadonlyMap<string, string>,
  newBlobs: ReadonlyMap<string, string>,
): PullChange[] {
  const known = new Set(listed.map(({ path }) => path));
  const movedAway = new Set(listed.map(({ oldPath }) => oldPath));
  return [...new Set([...oldBlobs.keys(), ...newBlobs.keys()])].flatMap((path): PullChange[] => {
    const [oldBlob, newBlob] = [oldBlobs.get(path), newBlobs.get(path)];
    if (oldBlob === newBlob || known.has(path) || (!newBlob && movedAway.has(path))) return [];
    return [{ path, oldBlob, newBlob, status: !newBlob ? "deleted" : oldBlob ? "modified" : "added" }];
  });
}
