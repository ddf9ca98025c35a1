// Gives a review's findings what it takes to follow them later.
import { anchorAt, type Code, codeOf } from "../../store/anchors.ts";
import { changeId, startOf } from "../../store/file-reviews.ts";
import type { SourceReader } from "../../store/source-reader.ts";
import { isAboutRemovedCode, type RelatedAnchor, type StoredFinding, track } from "../../store/stored-finding.ts";
import type { LocatedFinding } from "../located-finding.ts";
import { causeOf } from "./changed-lines.ts";
import type { ReviewedFile } from "./reviewed-files.ts";

export async function trackFindings(
  { patch, code, change, version, findings }: ReviewedFile,
  files: readonly ReviewedFile[],
  reader: SourceReader,
  isExternal: boolean,
): Promise<StoredFinding[]> {
  const stored: StoredFinding[] = [];
  for (const located of findings) {
    const { finding } = located;
    const { digests, range } = causeOf(patch, finding, isAboutRemovedCode(finding, code));
    // A finding whose quote is nowhere in the diff has no changed line. It takes the same change to answer it.
    const cause = digests.length > 0 ? digests : [changeId(startOf(change), version.blob)];
    const related = finding.related && (await anchorRelated(located, files, reader));
    const tracking = { ...track(finding, code, range), cause, related, external: isExternal || undefined };
    stored.push({ ...finding, tracking });
  }
  return stored;
}

async function anchorRelated(
  { finding, relatedBlobs }: LocatedFinding,
  files: readonly ReviewedFile[],
  reader: SourceReader,
): Promise<RelatedAnchor[]> {
  const anchors: RelatedAnchor[] = [];
  for (const { file, line } of finding.related ?? []) {
    const blob = relatedBlobs?.get(file);
    const reviewed = files.findLast(({ change }) => change.path === file && (!blob || blob === change.newBlob));
    const code = reviewed?.code ?? (await readCode(reader, blob));
    if (code)
      anchors.push({ file, anchor: anchorAt(code, { first: line, last: line }), unstaged: reviewed?.change.onDisk });
  }
  return anchors;
}

async function readCode(reader: SourceReader, blob: string | undefined): Promise<Code | undefined> {
  const lines = await reader.blob(blob);
  return lines && codeOf(lines);
}
