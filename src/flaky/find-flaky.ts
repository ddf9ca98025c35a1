// The static pass: findings for the hazards on a test file's added lines.
import type { Finding } from "../findings/finding.ts";
import { codeFingerprint } from "../findings/fingerprint.ts";
import { printableLine } from "../support/text.ts";
import { findHazards, type HazardKind, MOST_MOCKS } from "./hazards.ts";
import { isTooLarge, LARGEST_FILE_MIB, readTests, type SourceFile } from "./read-tests.ts";

export interface ChangedTestFile extends SourceFile {
  /** Counted from 1. */
  readonly addedLines: ReadonlySet<number>;
}

export const INFERRED = "This is inferred from the code; the test was not run.";

const WORDING: Readonly<Record<HazardKind, Pick<Finding, "severity" | "title" | "description" | "suggestion">>> = {
  sleep: {
    severity: "medium",
    title: "Fixed wait may make the test flaky",
    description: "The test waits a fixed time, which a busy machine can overrun.",
    suggestion: "Wait for the event or poll for the condition with a deadline, or use fake timers.",
  },
  random: {
    severity: "low",
    title: "Unseeded randomness may make the test flaky",
    description: "The test draws other values on every run, so a failure may not repeat.",
    suggestion: "Use fixed values, or a generator with a fixed seed.",
  },
  clock: {
    severity: "low",
    title: "Wall clock in an assertion may make the test flaky",
    description: "The assertion reads the real clock, so its result depends on when and how fast the test runs.",
    suggestion: "Freeze the clock or pass one in, and compare with a fixed time.",
  },
  position: {
    severity: "low",
    title: "Positional selector may make the test flaky",
    description: "The element is chosen by its position, which changes when the page loads or sorts differently.",
    suggestion: "Select it by role, label, text or test id.",
  },
  mocks: {
    severity: "low",
    title: "Many mocks may make the test flaky",
    description: `The test sets up more than ${MOST_MOCKS} mocks, so it is likely to depend on the order of calls.`,
    suggestion: "Test a smaller unit, or use real collaborators where they are cheap.",
  },
};

/** At most one finding a line: the gravest. */
export async function findFlaky(file: ChangedTestFile, notice?: (message: string) => void): Promise<Finding[]> {
  if (isTooLarge(file)) {
    notice?.(`Not looking for flaky tests in ${printableLine(file.path)}: it is larger than ${LARGEST_FILE_MIB} MiB.`);
  }
  const tests = file.addedLines.size > 0 ? await readTests(file) : undefined;
  if (tests === undefined) return [];
  const source = file.content.split(/\r?\n/);
  const findings = new Map<number, Finding>();
  for (const { kind, lines } of findHazards(tests)) {
    const line = lines.find((candidate) => file.addedLines.has(candidate));
    if (line === undefined || findings.has(line)) continue;
    const snippet = source[line - 1] ?? "";
    const { severity, title, description, suggestion } = WORDING[kind];
    findings.set(line, {
      severity,
      file: file.path,
      line,
      rule_id: "test.flaky",
      fingerprint: codeFingerprint(file.path, "test.flaky", snippet),
      title,
      description: `${description} ${INFERRED}`,
      suggestion,
      language: tests.language,
      snippet,
    });
  }
  return [...findings.values()].sort((a, b) => a.line - b.line);
}
