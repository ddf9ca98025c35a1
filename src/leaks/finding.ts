import type { Finding } from "../findings/finding.ts";
import { fingerprint } from "../findings/fingerprint.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import type { Severity } from "../findings/severity.ts";
import type { Leak } from "./leak.ts";

/** A secret's severity says how sure the detector is. */
const DESCRIPTIONS: Readonly<Record<Severity, string>> = {
  critical: "The value passes the offline check of its format, so it is almost surely a real credential.",
  high: "The value has the shape of a credential.",
  medium: "The value looks generated, and stands where a credential would.",
  low: "The value is probably a credential.",
  info: "The value resembles a credential, but is more likely a sample or test data.",
};
/** A pattern with only a path finds no value. */
const BY_PATH = "One of your patterns marks a file with this path as a secret.";

export function leakFinding({ severity, line, lineEnd, end, patterns, digest }: Leak, file: string): Finding {
  return {
    severity,
    file,
    line,
    ...(lineEnd !== undefined && { line_end: lineEnd }),
    rule_id: SECRET_RULE,
    fingerprint: fingerprint(file, SECRET_RULE, digest),
    title: patterns.join(", "),
    description: end === 0 ? BY_PATH : DESCRIPTIONS[severity],
    suggestion: "Read it from the environment or a secret store, and rotate it if it has been pushed or shared.",
    patterns,
  };
}
