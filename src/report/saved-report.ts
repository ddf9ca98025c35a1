// Reads a report that was printed earlier, by this program or the Go CommitBrief.

import * as z from "zod";
import { oneOf } from "../config/fields.ts";
import type { ExceptionSource } from "../findings/excused.ts";
import type { Finding } from "../findings/finding.ts";
import { buildReport, type DegradeReason, REPORT_SCHEMA, type Report } from "../findings/report.ts";
import { toRuleId } from "../findings/rules.ts";
import { SEVERITIES } from "../findings/severity.ts";
import { UserError } from "../support/errors.ts";
import { decodeText } from "../support/files.ts";
import { isRecord } from "../support/records.ts";

const words = z.string().default("");
const tally = z.int().optional();

const finding = z.object({
  severity: oneOf(SEVERITIES),
  file: words,
  member: z.string().optional(),
  line: z.int().default(0),
  line_end: tally,
  rule_id: words.transform(toRuleId),
  fingerprint: words,
  title: words,
  description: words,
  suggestion: words,
  snippet: z.string().optional(),
  related: z.array(z.object({ file: z.string(), line: z.int() })).optional(),
  replacement: z.string().optional(),
  commit: z.string().optional(),
  unverified: z.literal(true).optional().catch(undefined),
}) satisfies z.ZodType<Finding>;

const excused = finding.extend({
  severity: oneOf(SEVERITIES).default("info"),
  by: z.custom<ExceptionSource>((by) => typeof by === "string"),
  reason: z.string().optional(),
});

const meta = z.object({
  provider: words,
  model: words,
  // Any reason, even one that a later version brings, means the same to a gate.
  degrade_reason: z.custom<DegradeReason>().optional(),
  truncated: z.boolean().optional(),
  unreadable: tally,
  walk_truncated: z.boolean().optional(),
  suppressed: tally,
  baselined: tally,
  unverified: tally,
});

const report = z.object({
  schema: z.literal(REPORT_SCHEMA),
  content: words,
  findings: z.array(finding),
  excused: z.array(excused).optional(),
  meta: meta.prefault({}),
});

/** `source` is what errors call the input. They never quote it. */
export function parseSavedReport(bytes: Uint8Array, source: string): Report {
  const refuse = (
    cause: string,
    hint = "Give the whole output of `commitbrief review --json` or `commitbrief leaks --json`.",
  ): UserError => new UserError(`Cannot judge ${source}: ${cause}.`, { hint });
  const text = decodeText(bytes, source);
  if (text.trim() === "")
    throw refuse("it is empty", "The command that should have written it failed; look at its messages.");

  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw refuse("it is not valid JSON, or is cut off");
  }
  if (isRecord(data) && typeof data.schema === "number" && data.schema > REPORT_SCHEMA) {
    throw refuse(`it has schema ${data.schema}, and this version reads ${REPORT_SCHEMA}`, "Run `commitbrief upgrade`.");
  }
  const parsed = report.safeParse(data);
  if (parsed.success) {
    const { findings, excused, meta, content } = parsed.data;
    return { ...buildReport(findings, meta, content), excused };
  }
  const where = z.core.toDotPath(parsed.error.issues[0]?.path ?? []);
  throw refuse(where ? `"${where}" is missing or not valid` : "it is not a report");
}
