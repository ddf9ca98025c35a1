// The shape of the structured results, as clients are told it. Later releases may add fields; see docs/output.md.
import * as z from "zod";
import { REPORT_SCHEMA } from "../findings/report.ts";
import { SEVERITIES } from "../findings/severity.ts";

const finding = z.looseObject({
  severity: z.enum(SEVERITIES),
  file: z.string(),
  line: z.number(),
  line_end: z.number().optional(),
  rule_id: z.string(),
  fingerprint: z.string(),
  title: z.string(),
  description: z.string(),
  suggestion: z.string(),
});

const answer = {
  verdict: z
    .enum(["passed", "blocked", "incomplete"])
    .describe("incomplete is never a pass: some code went unchecked."),
  message: z.string().describe("The outcome in one line."),
  notices: z.array(z.string()).describe("What was left out, excused or decided on the way."),
  next_offset: z.number().optional().describe("There is more. Call again with this as offset."),
};

export const requestResult = z.looseObject({
  ...answer,
  id: z.string().describe("Hand this to review_submit."),
  prompts: z.array(z.looseObject({ system: z.string(), user: z.string() })),
});

export const reportResult = z.looseObject({
  ...answer,
  schema: z.literal(REPORT_SCHEMA),
  content: z.string().describe("The model's reply, when it could not be read as findings."),
  findings: z.array(finding),
  meta: z.looseObject({
    provider: z.string(),
    model: z.string(),
    degrade_reason: z.string().optional().describe("The review failed: no finding does not mean no fault."),
    truncated: z.boolean().optional().describe("Part of the scope was not covered."),
  }),
});

export const verdictResult = z.looseObject({
  ...answer,
  passed: z.boolean(),
  counts: z.record(z.string(), z.number()),
  total: z.number(),
  violations: z.array(z.looseObject({ severity: z.string(), allowed: z.number(), actual: z.number() })),
  findings: z.array(finding).optional().describe("Those behind the violations."),
});
