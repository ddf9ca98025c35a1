// The secret detector: text in, leaks out. docs/secrets.md says what it finds, adr/0010 how.
import type { Finding } from "../findings/finding.ts";
import { fingerprint } from "../findings/fingerprint.ts";
import type { UserPattern } from "../support/pattern.ts";
import { type Candidate, mergeOverlaps } from "./candidate.ts";
import { commentBeside } from "./comment-beside.ts";
import { CustomPatterns } from "./custom/patterns.ts";
import { leakFinding } from "./finding.ts";
import type { Leak } from "./leak.ts";
import { lineCounter, plainText } from "./lines.ts";
import { maskCandidates } from "./mask.ts";
import { type ByteRange, searchWindows } from "./windows.ts";

export { leakFinding } from "./finding.ts";
export { listPatterns } from "./patterns.ts";
export type { ByteRange, Leak };

export interface Scanner {
  /** The secrets in `content`, in order. With a range, those that overlap it; context is read from the whole. */
  scan(content: Buffer, path: string, range?: ByteRange): Leak[];
  /** `text` with every secret-like value hidden, doubtful and excused ones too. Keeps the line count. */
  mask(text: string, path: string): string;
}

const EVERYTHING: ByteRange = { from: 0, to: Number.POSITIVE_INFINITY };
/** About where a loop that V8 has had to optimise overtakes an expression, which is native from its first use. */
const BULK_BYTES = 128 * 1024;

/** `patterns` are the user's, on top of the built-in ones. */
export function createScanner({ patterns = [] }: { patterns?: readonly UserPattern[] } = {}): Scanner {
  const custom = new CustomPatterns(patterns);
  let bytesSearched = 0;
  const search = (content: Buffer, path: string, range: ByteRange): Candidate[] => {
    bytesSearched += Math.min(range.to, content.length) - range.from;
    return searchWindows(content, path, range, { findCustom: custom.find, isBulk: bytesSearched >= BULK_BYTES });
  };
  return {
    scan(content, path, range = EVERYTHING) {
      const candidates = search(content, path, range);
      const leaks = candidates.length === 0 ? [] : toLeaks(content, path, mergeOverlaps(candidates), custom);
      return [...custom.findByPath(content, path), ...leaks];
    },
    mask(text, path) {
      const content = Buffer.from(text);
      return maskCandidates(text, content, search(content, path, EVERYTHING));
    },
  };
}

/** For a message that may quote anything: a name, an argument, what a server said. */
export function maskSecrets(text: string): string {
  return createScanner().mask(text, "");
}

function toLeaks(content: Buffer, path: string, candidates: readonly Candidate[], custom: CustomPatterns): Leak[] {
  const lineAt = lineCounter(content);
  return candidates.flatMap((candidate) => {
    const { start, end, rating: severity } = candidate;
    if (severity === "harmless") return [];
    const [line, lineEnd] = [lineAt(start), lineAt(end - 1)];
    return {
      line,
      ...(lineEnd > line && { lineEnd }),
      start,
      end,
      severity,
      ...custom.judge(candidate, content, path),
      ...(candidate.custom?.linesAbove && { matchLine: line - candidate.custom.linesAbove }),
      digest: fingerprint(plainText(content, candidate).replace(/\s+/g, "")),
      ...commentBeside(content, candidate, severity),
    };
  });
}

/** The secrets in `text` that no ignore comment excuses. `path` tells what kind of file it is. */
export function scanText(text: string, { path = "" }: { path?: string } = {}): Finding[] {
  const leaks = createScanner().scan(Buffer.from(text), path);
  return leaks.filter(({ excused }) => !excused).map((leak) => leakFinding(leak, path));
}
