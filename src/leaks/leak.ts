import type { Severity } from "../findings/severity.ts";

/** One secret. It never holds the value, and can be passed between threads. */
export interface Leak {
  line: number;
  lineEnd?: number;
  /** Byte offsets into the content. */
  start: number;
  end: number;
  /** All but `info` block. */
  severity: Severity;
  patterns: string[];
  /** Changes with the value, and with nothing else. */
  digest: string;
  /** An ignore comment covers it. */
  excused: boolean;
}
