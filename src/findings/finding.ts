import type { RuleId } from "./rules.ts";
import { compareSeverity, SEVERITIES, type Severity } from "./severity.ts";

/** One finding, in the shape that schema 1 prints. Optional fields are left out when empty. */
export interface Finding {
  severity: Severity;
  /** From the repository's root, with forward slashes. */
  file: string;
  /** The path inside the archive that `file` is. `line` then counts within that member. */
  member?: string;
  line: number;
  line_end?: number;
  rule_id: RuleId;
  /** Stays the same when the line moves or the wording changes. */
  fingerprint: string;
  title: string;
  description: string;
  suggestion: string;
  language?: string;
  /** The code from `line` on, with secrets masked. */
  snippet?: string;
  /** Other places that its proof rests on. */
  related?: { file: string; line: number }[];
  /** Whole lines to put in place of `line` to `line_end`, with no line break at the end. */
  replacement?: string;
  /** The code that the model quoted is not in the diff, so the finding was demoted to `info`. */
  unverified?: true;
  /** For a secret: the names of the patterns that matched. */
  patterns?: string[];
  /** For a finding in history: the commit that introduced it. */
  commit?: string;
  author?: string;
  date?: string;
  /** For a secret in history: whether the file still holds it. */
  in_tree?: boolean;
  /** For a secret in history: the branches and tags that reach it, and whether a remote-tracking branch does. */
  refs?: string[];
  pushed?: boolean;
  /** When the tree no longer has it: the branches whose last commit still does. */
  tips?: string[];
  /** The findings of one audit that have the same value have the same number. */
  secret_number?: number;
  rerun?: Rerun;
}

export interface Rerun {
  verdict: "flaky" | "failing" | "passing";
  passed: number;
  failed: number;
}

export type SeverityCounts = Record<Severity, number>;

export function countBySeverity(findings: readonly Finding[]): SeverityCounts {
  const counts = Object.fromEntries(SEVERITIES.map((severity) => [severity, 0])) as SeverityCounts;
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

/** Pushed secrets first, then the gravest, then by place. */
export function sortFindings(findings: readonly Finding[]): Finding[] {
  const byFile = (a: Finding, b: Finding): number => Number(a.file > b.file) - Number(a.file < b.file);
  const exposure = ({ pushed, severity }: Finding): number => Number(pushed === true && severity !== "info");
  return findings.toSorted(
    (a, b) => exposure(b) - exposure(a) || compareSeverity(a.severity, b.severity) || byFile(a, b) || a.line - b.line,
  );
}
