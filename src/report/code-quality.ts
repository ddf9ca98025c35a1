// GitLab's Code Quality report: https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format
import type { Report } from "../findings/report.ts";
import { RULES } from "../findings/rules.ts";
import { printableLine } from "../support/text.ts";
import { distinctFingerprints } from "./distinct-fingerprints.ts";
import { renderJson } from "./json.ts";
import { factsAbout, linesInFile, placeOf } from "./view.ts";

const SEVERITIES = { critical: "blocker", high: "critical", medium: "major", low: "minor", info: "info" } as const;

export function renderCodeQuality({ findings }: Report): string {
  const fingerprints = distinctFingerprints(findings);
  const issues = findings.map((finding) => {
    const facts = [...(finding.member ? [`in ${placeOf(finding)}`] : []), ...factsAbout(finding)].join("; ");
    return {
      description: printableLine(`${finding.title || RULES[finding.rule_id]}${facts && ` (${facts})`}`),
      check_name: finding.rule_id,
      fingerprint: fingerprints.get(finding),
      severity: SEVERITIES[finding.severity],
      location: { path: finding.file, lines: { begin: linesInFile(finding).first } },
    };
  });
  return renderJson(issues);
}
