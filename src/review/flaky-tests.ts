import type { Finding } from "../findings/finding.ts";
import type { TestRunner } from "../flaky/rerun.ts";
import { isTestFile } from "../flaky/test-files.ts";
import { addedLines, type FilePatch } from "./diff/patch.ts";
import type { Placed } from "./placed.ts";
import type { Prepared } from "./prepare.ts";

/** The static pass over the added lines of changed tests. */
export async function findFlakyTests(prepared: Prepared): Promise<Placed[]> {
  const found: Placed[][] = [];
  for (const patch of testFiles(prepared)) {
    const { findFlaky } = await import("../flaky/find-flaky.ts");
    const findings = await findFlaky({ ...contentOf(patch), addedLines: addedLines(patch) }, prepared.request.onNotice);
    found.push(findings.map((finding) => ({ finding, patch })));
  }
  return found.flat();
}

/** The findings with the verdict of a rerun, for the one caller that may run repository code. */
export async function rerunFlakyTests(runner: TestRunner, prepared: Prepared, findings: Finding[]): Promise<Finding[]> {
  return runner.rerun(findings, testFiles(prepared).map(contentOf));
}

/** A syntax tree needs the whole file. */
function testFiles({ patches, request, config }: Prepared): FilePatch[] {
  if (!(request.flaky ?? config.review.flaky)) return [];
  return patches.filter(({ path, status, sparse }) => status !== "deleted" && !sparse && isTestFile(path));
}

function contentOf({ path, after }: FilePatch): { path: string; content: string } {
  return { path, content: after.join("\n") };
}
