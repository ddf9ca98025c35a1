// What earlier reviews found in given content. Offline, and on the hooks' path.
import type { Config } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import { readBlobs } from "../git/blobs.ts";
import type { FileChange } from "../git/changes.ts";
import type { Repository } from "../git/repository.ts";
import { readBaseline } from "../policy/baseline.ts";
import { type Sifted, sift } from "../policy/sift.ts";
import { hasFileReviews, readFileReview } from "../store/file-reviews.ts";
import { plural } from "../support/text.ts";

export interface FileVersion extends Pick<FileChange, "path" | "newBlob"> {
  /** The blob's bytes, where the caller has them: it saves a hook from starting git. */
  readonly content?: Buffer;
}

export interface StoredFindings extends Sifted {
  readonly files: number;
  /** How many of the files a stored review covers. */
  readonly reviewed: number;
}

interface Reviewed {
  readonly blob: string;
  readonly content?: Buffer;
  readonly findings: readonly Finding[];
}

/** Undefined in a clone that has no stored review. */
export async function storedFindings(
  repository: Repository,
  config: Config,
  versions: readonly FileVersion[],
): Promise<StoredFindings | undefined> {
  if (!config.cache.enabled || !hasFileReviews(repository)) return undefined;
  const present = versions.flatMap(({ path, newBlob, content }) => (newBlob ? [{ path, blob: newBlob, content }] : []));
  const distinct = [...new Map(present.map((file) => [file.blob + file.path, file])).values()];
  const reviewed = distinct.flatMap(({ path, blob, content }): Reviewed[] => {
    const review = readFileReview(repository, path, blob);
    return review ? [{ blob, content, findings: review.findings }] : [];
  });
  const flagged = reviewed.filter(({ findings }) => findings.length > 0);
  const sifted = flagged.length > 0 ? await siftEach(repository, config, flagged) : [];
  return {
    files: distinct.length,
    reviewed: reviewed.length,
    findings: sifted.flatMap(({ findings }) => findings),
    suppressed: sifted.reduce((sum, { suppressed }) => sum + suppressed, 0),
    baselined: sifted.reduce((sum, { baselined }) => sum + baselined, 0),
  };
}

/** Such as "stored reviews cover 2 of 3 files (1 finding, 1 baselined)". */
export function describeCoverage({ files, reviewed, findings, suppressed, baselined }: StoredFindings): string {
  const counts = [
    findings.length > 0 && plural(findings.length, "finding"),
    suppressed > 0 && `${suppressed} suppressed`,
    baselined > 0 && `${baselined} baselined`,
  ].filter(Boolean);
  return `stored reviews cover ${reviewed} of ${plural(files, "file")}${counts.length > 0 ? ` (${counts.join(", ")})` : ""}`;
}

/** Ignore comments are read from the very blob that a finding is about. */
async function siftEach(repository: Repository, config: Config, flagged: readonly Reviewed[]): Promise<Sifted[]> {
  const baseline = config.review.baseline ? readBaseline(repository.root) : new Set<string>();
  const unread = flagged.filter(({ content }) => content === undefined).map(({ blob }) => blob);
  const read = unread.length > 0 ? await readBlobs(repository, unread) : undefined;
  return flagged.map(({ blob, content, findings }) => {
    const lines = String(content ?? read?.get(blob)).split("\n");
    return sift(findings, (_file, line) => lines[line - 1], baseline);
  });
}
