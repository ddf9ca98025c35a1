// Checks the other places that a claim's proof rests on. One that is not in the view is dropped; the finding stands.
import path from "node:path";
import type { View } from "../context/view.ts";
import type { DiffLine } from "../diff/patch.ts";
import type { LocatedFinding } from "../located-finding.ts";
import { quoteFinder } from "./find-quote.ts";
import type { ClaimedPlace } from "./reply.ts";

const MOST_PLACES = 5;

export async function withRelated(
  located: LocatedFinding,
  claimed: readonly ClaimedPlace[],
  view: View,
): Promise<LocatedFinding> {
  const { finding } = located;
  const wanted = claimed.slice(0, MOST_PLACES).map((place) => ({ ...place, file: path.posix.normalize(place.file) }));
  const files = await view.read([...new Set(wanted.map(({ file }) => file))]);
  const places = new Map<string, { file: string; line: number }>();
  for (const { file, ...quote } of wanted) {
    const line = lineOf(quote, files.get(file) ?? []);
    if (line && !(file === finding.file && line === finding.line)) places.set(`${line} ${file}`, { file, line });
  }
  if (places.size === 0) return located;
  const related = [...places.values()];
  const blobs = related.flatMap(({ file }) => [view.blobOf(file) ?? []].flat().map((blob) => [file, blob] as const));
  return { ...located, finding: { ...finding, related }, relatedBlobs: new Map(blobs) };
}

/** Where the quote is. A place that comes without one only has to be a line of code. */
function lineOf({ line, evidence }: Omit<ClaimedPlace, "file">, after: readonly string[]): number | undefined {
  if (evidence === "") return after[line - 1]?.trim() ? line : undefined;
  const whole = after.map(
    (text, index): DiffLine => ({ kind: "context", text, oldLine: index + 1, newLine: index + 1 }),
  );
  return quoteFinder({ path: "", status: "modified", hunks: [whole], before: after, after })(evidence, line)?.line;
}
