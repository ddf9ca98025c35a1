// SARIF 2.1.0, with all that GitHub's code scanning requires.
import type { ExcusedFinding } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import type { Report } from "../findings/report.ts";
import { RULES, type RuleId } from "../findings/rules.ts";
import { compareSeverity } from "../findings/severity.ts";
import type { Environment } from "../git/run.ts";
import { groupDigits, printable } from "../support/text.ts";
import { VERSION } from "../support/version.ts";
import { distinctFingerprints } from "./distinct-fingerprints.ts";
import { renderJson } from "./json.ts";
import { factsAbout, linesInFile, placeOf } from "./view.ts";

const LEVELS = { critical: "error", high: "error", medium: "warning", low: "note", info: "note" } as const;
const SECURITY_SEVERITY = { critical: "9.5", high: "8.0", medium: "5.5", low: "3.0", info: "0.1" } as const;
/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;
/** GitHub drops the rest of a run without a word. */
const MOST_STORED = 5000;

export function renderSarif({ findings, excused = [], meta }: Report, env: Environment = {}): string {
  const ranked = findings.toSorted((a, b) => compareSeverity(a.severity, b.severity));
  const kept: (Finding | ExcusedFinding)[] = [...ranked, ...excused].slice(0, MOST_RESULTS);
  const ruleIds = [...new Set(kept.map(({ rule_id }) => rule_id))];
  const fingerprints = distinctFingerprints(kept);
  // GitHub reads only the second key. Its upload action fills that in, and warns about any value that it finds there.
  const key = env.GITHUB_ACTIONS ? "commitbrief/v1" : "primaryLocationLineHash";
  const warnings = [
    meta.degrade_reason && `The review is degraded (${meta.degrade_reason}), so no finding does not mean no fault.`,
    (meta.truncated || meta.walk_truncated) && "Part of the scope was not covered.",
    ranked.length > kept.length && `Only the gravest ${MOST_RESULTS} of ${ranked.length} findings are listed.`,
    kept.length > MOST_STORED && `GitHub stores only the gravest ${groupDigits(MOST_STORED)} results of a run.`,
  ].filter(Boolean);
  const run = {
    tool: {
      driver: {
        name: "commitbrief",
        semanticVersion: VERSION,
        rules: ruleIds.map((id) => rule(id, kept)),
      },
    },
    invocations: [
      {
        executionSuccessful: !meta.degrade_reason,
        toolExecutionNotifications: warnings.map((text) => ({ level: "warning", message: { text } })),
      },
    ],
    results: kept.map((finding) => ({
      ...result(finding, ruleIds.indexOf(finding.rule_id)),
      partialFingerprints: { [key]: fingerprints.get(finding) },
      ...("by" in finding && { suppressions: [suppression(finding)] }),
    })),
  };
  return renderJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

function rule(id: RuleId, ranked: readonly Finding[]): object {
  const severities = new Set(ranked.flatMap(({ rule_id, severity }) => (rule_id === id ? [severity] : [])));
  const [gravest = "info"] = severities;
  // GitHub shows a rule's security severity on all of its results. Without one, it shows each result's own level.
  const shared = severities.size === 1 && { "security-severity": SECURITY_SEVERITY[gravest] };
  const [category] = id.split(".");
  return {
    id,
    shortDescription: { text: RULES[id] },
    fullDescription: { text: `${RULES[id]}.` },
    help: { text: `${RULES[id]}. Fix it. If it is a false alarm, \`commitbrief allow\` excuses it.` },
    defaultConfiguration: { level: LEVELS[gravest] },
    properties: category === "sec" ? { tags: ["security"], ...shared } : { tags: [category] },
  };
}

function result(finding: Finding, ruleIndex: number): object {
  const { title, description, suggestion, severity, related, member } = finding;
  const text =
    [title, member && `In ${placeOf(finding)}.`, description, suggestion, factsAbout(finding).join("; ")]
      .filter(Boolean)
      .join("\n\n") || RULES[finding.rule_id];
  const { first: startLine, last: endLine } = linesInFile(finding);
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
          artifactLocation: artifactAt(finding.file),
          region: { startLine, startColumn: 1, endLine, endColumn },
        },
      },
    ],
    relatedLocations: related?.map(({ file, line }, id) => ({
      id,
      physicalLocation: { artifactLocation: artifactAt(file), region: { startLine: Math.max(1, line) } },
    })),
    properties: { severity, member },
  };
}

function suppression({ by, reason }: ExcusedFinding): object {
  const kind = by === "comment" ? "inSource" : "external";
  return { kind, status: "accepted", justification: reason && printable(reason), properties: { by } };
}

function artifactAt(file: string): object {
  return { uri: Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/") };
}
