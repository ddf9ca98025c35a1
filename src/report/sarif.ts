// SARIF 2.1.0, with all that GitHub's code scanning requires.
import type { Finding } from "../findings/finding.ts";
import type { Report } from "../findings/report.ts";
import { RULES, type RuleId } from "../findings/rules.ts";
import { compareSeverity, type Severity } from "../findings/severity.ts";
import { printable } from "../support/text.ts";
import { VERSION } from "../support/version.ts";
import { renderJson } from "./json.ts";
import { factsAbout } from "./view.ts";

const LEVELS = { critical: "error", high: "error", medium: "warning", low: "note", info: "note" } as const;
const SECURITY_SEVERITY = { critical: "9.5", high: "8.0", medium: "5.5", low: "3.0", info: "0.1" } as const;
/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

export function renderSarif({ findings, meta }: Report): string {
  const ranked = findings.toSorted((a, b) => compareSeverity(a.severity, b.severity));
  const kept = ranked.slice(0, MOST_RESULTS);
  const ruleIds = [...new Set(kept.map(({ rule_id }) => rule_id))];
  const warnings = [
    meta.degrade_reason && `The review is degraded (${meta.degrade_reason}), so no finding does not mean no fault.`,
    (meta.truncated || meta.walk_truncated) && "Part of the scope was not covered.",
    ranked.length > kept.length && `Only the gravest ${MOST_RESULTS} of ${ranked.length} findings are listed.`,
  ].filter(Boolean);
  const run = {
    tool: {
      driver: {
        name: "commitbrief",
        semanticVersion: VERSION,
        rules: ruleIds.map((id) => rule(id, kept.find(({ rule_id }) => rule_id === id)?.severity ?? "info")),
      },
    },
    invocations: [
      {
        executionSuccessful: !meta.degrade_reason,
        toolExecutionNotifications: warnings.map((text) => ({ level: "warning", message: { text } })),
      },
    ],
    results: kept.map((finding) => result(finding, ruleIds.indexOf(finding.rule_id))),
  };
  return renderJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

function rule(id: RuleId, gravest: Severity): object {
  const [category] = id.split(".");
  return {
    id,
    shortDescription: { text: RULES[id] },
    fullDescription: { text: `${RULES[id]}.` },
    help: { text: `${RULES[id]}. Fix it, or excuse it with the comment "commitbrief-ignore[${id}]: reason".` },
    defaultConfiguration: { level: LEVELS[gravest] },
    properties:
      category === "sec"
        ? { tags: ["security"], "security-severity": SECURITY_SEVERITY[gravest] }
        : { tags: [category] },
  };
}

function result(finding: Finding, ruleIndex: number): object {
  const { title, description, suggestion, severity, fingerprint } = finding;
  const text =
    [title, description, suggestion, factsAbout(finding).join("; ")].filter(Boolean).join("\n\n") ||
    RULES[finding.rule_id];
  const startLine = Math.max(1, finding.line);
  const endLine = Math.max(startLine, finding.line_end ?? 0);
  // We know lines, not columns: the region runs to the end of the snippet, or marks the line's start.
  const endColumn = (finding.snippet?.split("\n")[endLine - startLine]?.length || 1) + 1;
  return {
    ruleId: finding.rule_id,
    ruleIndex,
    level: LEVELS[severity],
    // In a SARIF message, brackets make a link.
    message: { text: printable(text).replace(/[[\]]/g, "\\$&") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: Buffer.from(finding.file).toString().split("/").map(encodeURIComponent).join("/") },
          region: { startLine, startColumn: 1, endLine, endColumn },
        },
      },
    ],
    ...(fingerprint && { partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1` } }),
    properties: { severity },
  };
}
