// What has become of the stored findings in the files that a commit or a push changes. Offline, and on the hooks' path.
import type { Finding } from "../findings/finding.ts";
import type { Repository } from "../git/repository.ts";
import type { DiffChange } from "../git/user-diff.ts";
import { codeOf, locate } from "../store/anchors.ts";
import { type Flagged, flaggedReviews, reviewsOfVanishedFiles } from "../store/flagged.ts";
import { type Followed, followInto } from "../store/follow-findings.ts";
import { SourceReader } from "../store/source-reader.ts";
import type { RelatedAnchor } from "../store/stored-finding.ts";

/** What is staged, what is in the work tree, or one branch of a push. */
export interface ChangeSet {
  readonly changes: readonly DiffChange[];
  /** The commit that holds the other files. Without one, the index does. */
  readonly tip?: string;
  /** What `tip` is compared with. */
  readonly base?: string;
  /** Content that the caller has already, by blob id. It saves a hook from starting git. */
  readonly blobs?: ReadonlyMap<string, Buffer>;
}

/** A stored finding at its present place. */
export interface CurrentFinding {
  readonly finding: Finding;
  readonly isStale: boolean;
  readonly change: DiffChange;
  readonly set: ChangeSet;
  /** Of the file as it is now, or as it was before its deletion. */
  readonly lines: readonly string[];
}

interface FollowedFile {
  readonly followed: readonly Followed[];
  readonly lines: readonly string[];
}

const NOTHING: FollowedFile = { followed: [], lines: [] };

type Place = NonNullable<Finding["related"]>[number];

export async function followChanges(repository: Repository, sets: readonly ChangeSet[]): Promise<CurrentFinding[]> {
  const vanished = await reviewsOfVanishedFiles(repository);
  const reader = new SourceReader(repository, sets[0]?.blobs);
  // The branches of a push share most of their changes, and each is followed once.
  const files = new Map<DiffChange, FollowedFile>();
  const current: CurrentFinding[] = [];
  try {
    for (const set of sets) {
      for (const change of set.changes) {
        const file = files.get(change) ?? (await followFile(repository, reader, change, vanished));
        files.set(change, file);
        for (const followed of file.followed) {
          const { finding, isStale } = await withRelated(reader, set, change, followed);
          if (!isStale || !followed.stored.tracking?.superseded)
            current.push({ finding, isStale, change, set, lines: file.lines });
        }
      }
    }
    return current;
  } finally {
    reader.close();
  }
}

async function followFile(
  repository: Repository,
  reader: SourceReader,
  change: DiffChange,
  vanished: readonly Flagged[],
): Promise<FollowedFile> {
  const flagged = await flaggedReviews(repository, change);
  if (flagged.length + vanished.length === 0) return NOTHING;
  const lines = await reader.afterChange(change);
  const followed = followInto(change, lines && codeOf(lines), flagged, vanished);
  if (followed.length === 0) return NOTHING;
  return { followed, lines: lines ?? (await reader.blob(change.oldBlob)) ?? [] };
}

/** The finding as it reads now. It is stale too when any code that its proof rests on has changed. */
async function withRelated(
  reader: SourceReader,
  set: ChangeSet,
  change: DiffChange,
  { stored, position }: Followed,
): Promise<Pick<CurrentFinding, "finding" | "isStale">> {
  const { tracking, ...reviewed } = stored;
  const { state, ...lines } = position;
  const finding = { ...reviewed, file: change.path, ...lines };
  if (state === "stale" || !tracking?.related) return { finding, isStale: state === "stale" };

  const related: Place[] = [];
  for (const { file, ...rest } of tracking.related) {
    const place = await findRelated(reader, set, { ...rest, file: file === stored.file ? change.path : file });
    if (!place) return { finding, isStale: true };
    related.push(place);
  }
  return { finding: { ...finding, related }, isStale: false };
}

async function findRelated(
  reader: SourceReader,
  { changes, tip }: ChangeSet,
  { file, anchor, unstaged }: RelatedAnchor,
): Promise<Place | undefined> {
  const change = changes.find(({ path }) => path === file) ?? changes.find(({ oldPath }) => oldPath === file);
  const placeIn = (lines: readonly string[] | undefined): Place | undefined => {
    const located = lines && locate(anchor, codeOf(lines));
    return located?.isUntouched ? { file: change?.path ?? file, line: located.first } : undefined;
  };
  if (change) return placeIn(await reader.afterChange(change));
  // The work tree nearly always holds what the index does, and reading it saves a commit from starting git.
  const onDisk = tip === undefined && !unstaged ? placeIn(reader.onDisk(file)) : undefined;
  return onDisk ?? placeIn(await reader.inTree(tip, file));
}
