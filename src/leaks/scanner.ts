import type { Finding } from "../findings/finding.ts";
import { fingerprint } from "../findings/fingerprint.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import type { Severity } from "../findings/severity.ts";
import { compilePattern, type UserPattern } from "../support/pattern.ts";
import { findTokens } from "./finders/tokens.ts";
import { FORMATS } from "./formats/all.ts";
import type { Hit } from "./hit.ts";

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

export interface ByteRange {
  from: number;
  to: number;
}

export interface Scanner {
  /** The secrets in `content`, in order. With a range, those that overlap it; context is read from the whole. */
  scan(content: Buffer, path: string, range?: ByteRange): Leak[];
  /** `text` with every secret-like value hidden, doubtful and excused ones too. Keeps the line count. */
  mask(text: string, path: string): string;
}

export function createScanner({ patterns = [] }: { patterns?: readonly UserPattern[] } = {}): Scanner {
  const custom = patterns.map((pattern) => ({ name: pattern.name, regex: compilePattern(pattern) }));
  const find = (bytes: Buffer, text: string, from = 0, to = text.length): Hit[] =>
    [
      ...findTokens({ bytes, text, from, to }),
      ...custom.flatMap(({ name, regex }) =>
        [...text.matchAll(regex)].map(
          ({ index, 0: value }): Hit => ({ start: index, end: index + value.length, pattern: name, severity: "high" }),
        ),
      ),
    ]
      .sort((a, b) => a.start - b.start)
      .filter((hit, at, all) => hit.end > from && hit.start < to && hit.start >= (all[at - 1]?.end ?? 0));
  return {
    scan(content, _path, range) {
      const text = content.toString("latin1").replaceAll("\0", "");
      return find(content, text, range?.from, range?.to).map(({ start, end, severity, pattern }) => {
        const above = text.slice(0, start).split("\n");
        const around = above.slice(-2).join("\n") + text.slice(end).split("\n", 1)[0];
        const excused = /commitbrief-ignore|gitleaks:allow|pragma: allowlist/.test(around);
        return {
          line: above.length,
          start,
          end,
          severity,
          patterns: [pattern],
          digest: fingerprint(text.slice(start, end)),
          excused,
        };
      });
    },
    mask: (text) =>
      find(Buffer.from(text), text).reduceRight(
        (masked, { start, end }) =>
          masked.slice(0, start) + masked.slice(start, end).replace(/.+/g, "[REDACTED]") + masked.slice(end),
        text,
      ),
  };
}

export function leakFinding(leak: Leak, file: string): Finding {
  return {
    severity: leak.severity,
    file,
    line: leak.line,
    ...(leak.lineEnd === undefined ? {} : { line_end: leak.lineEnd }),
    rule_id: SECRET_RULE,
    fingerprint: fingerprint(file, SECRET_RULE, leak.digest),
    title: leak.patterns.join(", "),
    description: "This line holds a credential.",
    suggestion: "Remove it, and rotate it if it has left this machine.",
    patterns: leak.patterns,
  };
}

/** The names of the built-in patterns. */
export function listPatterns(): string[] {
  return FORMATS.filter(({ role }) => role === undefined).map(({ name }) => name);
}

/** The secrets in `text` that no ignore comment excuses. `path` tells what kind of file it is. */
export function scanText(text: string, { path = "" }: { path?: string } = {}): Finding[] {
  const leaks = createScanner().scan(Buffer.from(text), path);
  return leaks.filter(({ excused }) => !excused).map((leak) => leakFinding(leak, path));
}
