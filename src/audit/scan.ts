// What every source of content reports into.
import type { Commit } from "../git/commits.ts";
import { createScanner, type Leak, type Scanner } from "../leaks/scanner.ts";
import type { UserPattern } from "../support/pattern.ts";
import type { FileScan } from "./scan-file.ts";

/** The largest file that is scanned. It is held in memory whole. */
export const LIMIT_MIB = 128;
export const LIMIT_BYTES = LIMIT_MIB * 1024 * 1024;
export const TOO_LARGE = `larger than ${LIMIT_MIB} MiB`;
export const MISSING = "missing or damaged in this clone";
export const SUBMODULE = "submodule";

export type Part = "content" | "file name" | "commit message" | "commit author" | "tag message" | "ref name";

/** One secret in one place. `file` is as git has it, and may itself hold a secret. */
export interface Occurrence {
  readonly leak: Leak;
  readonly part: Part;
  /** The path; for a tag message or a ref name, the ref. */
  readonly file: string;
  /** The path inside the archive that `file` is. */
  readonly member?: string;
  readonly commit?: string;
}

export interface Skip {
  readonly file: string;
  readonly member?: string;
  readonly reason: string;
  readonly commit?: string;
}

export class Scan {
  readonly occurrences: Occurrence[] = [];
  readonly skipped: Skip[] = [];
  /** The paths whose content was looked at. */
  readonly files = new Set<string>();
  readonly scanner: Scanner;

  /** `patterns` are the user's. */
  constructor(readonly patterns: readonly UserPattern[]) {
    this.scanner = createScanner({ patterns });
  }

  addFile(file: string, { found, skipped }: FileScan, commit?: string): void {
    if (skipped.every(({ member }) => member !== undefined)) this.files.add(file);
    for (const { leak, member } of found) this.occurrences.push({ leak, part: "content", file, member, commit });
    for (const { reason, member } of skipped) this.skipped.push({ file, member, reason, commit });
  }

  /** Names and messages are published like content. */
  scanText(text: string, place: Omit<Occurrence, "leak">): void {
    for (const leak of this.scanner.scan(Buffer.from(text), "")) this.occurrences.push({ leak, ...place });
  }

  /** Scans each message, and each author's and committer's name where it first appears. */
  scanCommitTexts(commits: readonly Commit[]): void {
    const people = new Set<string>();
    for (const { id: commit, message, author, committer } of commits) {
      this.scanText(message, { part: "commit message", file: "(commit message)", commit });
      for (const person of [author, committer]) {
        if (!people.has(person)) this.scanText(person, { part: "commit author", file: "(commit author)", commit });
        people.add(person);
      }
    }
  }
}
