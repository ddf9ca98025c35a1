import type { Finding } from "../../src/findings/finding.ts";

export function aFinding(fields: Partial<Finding> = {}): Finding {
  return {
    severity: "high",
    file: "app.js",
    line: 3,
    rule_id: "correctness.logic-error",
    fingerprint: "0123456789abcdef",
    title: "The total is wrong",
    description: "The last item is never added.",
    suggestion: "Loop to the end.",
    ...fields,
  };
}
