// A scan collects the secrets that were found and the files that were skipped, whatever was scanned.

import type { Commit } from "../git/commits.ts";
import type { GitContext } from "../git/run.ts";
import { tooOldGit } from "../git/version.ts";
import { createScanner, type Leak, type Scanner } from "../leaks/scanner.ts";
import type { UserPattern } from "../support/pattern.ts";

/** The largest file that is scanned. It is held in memory whole. */
export const LIMIT_MIB = 128;
export const LIMIT_BYTES = LIMIT_MIB * 1024 * 1024;

// Why a file is skipped, as users read it.
export const TOO_LARGE = `larger than ${LIMIT_MIB} MiB`;
export const MISSING = "missing or damaged in this clone";
export const UNREADABLE = "cannot be read";
export const NOT_IN_LFS = "in Git LFS, and not in this clone";
export const SUBMODULE = "submodule";
export const GIT_DIRECTORY = "git directory";

export type Part = "content" | "file name" | "commit message" | "commit author" | "tag message" | "ref name";

/** One secret in one place. `file` is as git has it, and may itself hold a secret. */
export interface Occurrence {
  readonly leak: Leak;
  readonly part: Part;
  /** The path; for a tag message or a ref name, the ref. */
  readonly file: string;
  /** The path inside the archive that `file` is. */
  readonly member?: string;
  /** The file is no text, so a rewrite of history cannot replace the value in it. */
  readonly inBinary?: boolean;
  readonly commit?: string;
}

export interface Skip {
  readonly file: string;
  readonly member?: string;
  readonly reason: string;
  /** The id of what is missing. */
  readonly blob?: string;
  readonly commit?: string;
}

/** What one version of one file gave. Can be passed between threads. */
export interface FileScan {
  readonly found: readonly Pick<Occurrence, "leak" | "member" | "inBinary">[];
  readonly skipped: readonly Pick<Skip, "reason" | "member" | "blob">[];
}

/** The paths that later commits rename an occurrence's file to, in their order. */
export type LaterPaths = (occurrence: Occurrence) => string[];

/** What a scan has collected. Can be passed between threads. */
export type Results = Pick<Scan, "occurrences" | "skipped" | "files">;

export class Scan {
  occurrences: Occurrence[] = [];
  skipped: Skip[] = [];
  /** The paths whose content was looked at. */
  readonly files = new Set<string>();
  /** Tells where the file of an occurrence in history went. Set once commits have been scanned. */
  laterPaths: LaterPaths = () => [];
  readonly scanner: Scanner;

  /** `patterns` are the user's. */
  constructor(readonly patterns: readonly UserPattern[]) {
    this.scanner = createScanner({ patterns });
  }

  addFile(file: string, { found, skipped }: FileScan, commit?: string): void {
    if (skipped.every(({ member }) => member !== undefined)) this.files.add(file);
    for (const each of found) this.occurrences.push({ ...each, part: "content", file, commit });
    for (const skip of skipped) this.skipped.push({ ...skip, file, commit });
  }

  add({ occurrences, skipped, files }: Results): void {
    this.occurrences = this.occurrences.concat(occurrences);
    this.skipped = this.skipped.concat(skipped);
    for (const file of files) this.files.add(file);
  }

  /** Removes and returns what was found or skipped in the files of these commits. */
  takeBack(commits: ReadonlySet<string | undefined>): (Occurrence | Skip)[] {
    const inFiles = this.occurrences.filter(({ part }) => part === "content" || part === "file name");
    const taken = new Set([...inFiles, ...this.skipped].filter(({ commit }) => commits.has(commit)));
    this.occurrences = this.occurrences.filter((occurrence) => !taken.has(occurrence));
    this.skipped = this.skipped.filter((skip) => !taken.has(skip));
    return [...taken];
  }

  /** For a name or a message, which a push publishes just as it does content. */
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

/** The error to show for a failed scan: an old git if that is the cause, and never a secret that a name holds. */
export async function explainFailure(context: GitContext, scanner: Scanner, error: unknown): Promise<unknown> {
  if (!(error instanceof Error) || context.signal?.aborted) return error;
  const oldGit = await tooOldGit(context).catch(() => undefined);
  return oldGit ?? Object.assign(error, { message: scanner.mask(error.message, "") });
}
