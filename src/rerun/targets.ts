// Finds the test that each finding lies in, as it now stands in the working tree.
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Finding } from "../findings/finding.ts";
import { readTests, type SourceFile, testAt, testId } from "../flaky/read-tests.ts";
import type { Target } from "./command.ts";

export interface Targets {
  /** Each test once, with its findings. */
  readonly named: Map<Target, Finding[]>;
  readonly unnamed: { readonly finding: Finding; readonly reason: string }[];
}

export async function findTargets(root: string, reviewed: SourceFile, findings: readonly Finding[]): Promise<Targets> {
  const targets: Targets = { named: new Map(), unnamed: [] };
  const file = findings.length > 0 ? await readTests(reviewed) : undefined;
  if (file === undefined) return targets;

  const onDisk = await targetsOnDisk(root, reviewed.path);
  for (const finding of findings) {
    const test = testAt(file, finding.line);
    const target = test?.name && onDisk.get(testId(test.name));
    if (target) {
      targets.named.set(target, [...(targets.named.get(target) ?? []), finding]);
    } else if (test?.name) {
      targets.unnamed.push({ finding, reason: "its test is not in the working tree" });
    } else {
      const reason = test ? `the test's name is not certain, since ${test.doubt}` : "the line is not inside a test";
      targets.unnamed.push({ finding, reason });
    }
  }
  return targets;
}

/** The reviewed content may be staged or committed, and the test may have moved or gone since. */
async function targetsOnDisk(root: string, file: string): Promise<Map<string, Target>> {
  const content = await readFile(path.join(root, file), "utf8").catch(() => "");
  const tests = (await readTests({ path: file, content }))?.tests ?? [];
  return new Map(
    tests.flatMap(({ name, node }) => (name ? [[testId(name), { path: file, line: node.line, name }]] : [])),
  );
}
