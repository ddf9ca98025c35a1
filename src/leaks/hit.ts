import type { Severity } from "../findings/severity.ts";

/** A stretch of content for the finders to search. */
export interface Passage {
  bytes: Buffer;
  /** The same as Latin-1, so that an index into the text is an index into the bytes. */
  text: string;
  /** Candidates are sought from here up to `to`; the rest is context. */
  from: number;
  to: number;
}

/** A value that a finder recognised, at offsets into its passage. */
export interface Hit {
  start: number;
  end: number;
  pattern: string;
  severity: Severity;
}
