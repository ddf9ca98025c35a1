import type { Finding } from "../findings/finding.ts";
import { groupBy } from "../support/group-by.ts";
import { matchLines } from "../support/match-lines.ts";
import type { FilePatch } from "./diff/patch.ts";
import type { LocatedFinding } from "./located-finding.ts";

/**
 * The findings that hold for the new content of each patch. In a commit walk that includes those of earlier commits
 * whose line is still there: the model reports a defect once, but the hooks look at the last version.
 */
export function findingsByPatch(
  patches: readonly FilePatch[],
  found: readonly LocatedFinding[],
): Map<FilePatch, Finding[]> {
  // A finding may be placed in a piece of a patch, which shares its `change`.
  const own = groupBy(found, ({ patch }) => patch?.change);
  const latest = new Map<string, FilePatch>();
  const findings = new Map<FilePatch, Finding[]>();
  for (const patch of patches) {
    const earlier = patch.commit && latest.get(patch.oldPath ?? patch.path);
    const carried = earlier ? follow(findings.get(earlier) ?? [], earlier, patch) : [];
    findings.set(patch, [...carried, ...(own.get(patch.change) ?? []).map(({ finding }) => finding)]);
    latest.set(patch.path, patch);
  }
  return findings;
}

function follow(findings: readonly Finding[], from: FilePatch, to: FilePatch): Finding[] {
  if (findings.length === 0) return [];
  const origins = matchLines(from.after, to.after);
  return findings.flatMap(({ line_end, ...finding }) => {
    const line = origins.indexOf(finding.line - 1) + 1;
    return line > 0
      ? [{ ...finding, file: to.path, line, ...(line_end && { line_end: line_end + line - finding.line }) }]
      : [];
  });
}
