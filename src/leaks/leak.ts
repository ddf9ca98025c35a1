import type { Severity } from "../findings/severity.ts";
import type { SeenBeside } from "../policy/exceptions.ts";

/** One secret. It never holds the value, and can be passed between threads. */
export interface Leak extends SeenBeside {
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
}
