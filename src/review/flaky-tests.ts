import { isTestFile } from "../flaky/test-files.ts";
import { addedLines, type FilePatch } from "./diff/patch.ts";
import type { LocatedFinding } from "./located-finding.ts";

export interface TestFile {
  readonly path: string;
  readonly content: string;
  readonly patch: FilePatch;
}

/** The changed tests whose whole text is known, which a syntax tree needs. */
export function testFilesOf(patches: readonly FilePatch[]): TestFile[] {
  return patches
    .filter(({ path, status, sparse }) => status !== "deleted" && !sparse && isTestFile(path))
    .map((patch) => ({ path: patch.path, content: patch.after.join("\n"), patch }));
}

/** The static pass over their added lines. */
export async function findFlakyTests(
  files: readonly TestFile[],
  onNotice: (message: string) => void,
): Promise<LocatedFinding[]> {
  const found: LocatedFinding[][] = [];
  for (const { path, content, patch } of files) {
    const { findFlaky } = await import("../flaky/find-flaky.ts");
    const findings = await findFlaky({ path, content, addedLines: addedLines(patch) }, onNotice);
    found.push(findings.map((finding) => ({ finding, patch })));
  }
  return found.flat();
}
