import { MISSING_OBJECT_HINT } from "../git/blobs.ts";
import { plural } from "../support/text.ts";
import type { ExcusedFinding, WrittenException } from "./excused.ts";
import { type Finding, sortFindings } from "./finding.ts";

export const REPORT_SCHEMA = 1;

/** What `--json` prints for a review or an audit. */
export interface Report {
  schema: typeof REPORT_SCHEMA;
  /** The model's reply when the review is degraded; otherwise empty. */
  content: string;
  summary: Record<string, never>;
  findings: Finding[];
  /** Printed only with `--show-excused`. */
  excused?: ExcusedFinding[];
  /** For a range: the exceptions that the change itself adds. */
  added_exceptions?: WrittenException[];
  meta: ReportMeta;
}

export interface ReportMeta {
  provider: string;
  model: string;
  lang: string;
  usage: Usage;
  cost_usd: number;
  latency_ms: number;
  cached: boolean;
  timestamp: string;
  /** What the calls that the store answered had cost. */
  saved_usd?: number;
  retry_count?: number;
  degrade_reason?: DegradeReason;
  filtered_commits?: number;
  baselined?: number;
  suppressed?: number;
  unverified?: number;
  /** Findings that `--verify` refuted and dropped. */
  refuted?: number;
  /** Part of the scope was not reviewed; `coverage.skipped` names it. */
  truncated?: boolean;
  /** How many files an audit could not read, through a fault and not a limit. */
  unreadable?: number;
  walk_truncated?: boolean;
  cost_unknown?: boolean;
  coverage?: Coverage;
  context?: ContextSent;
}

/** What the model was sent beside the diff. */
export interface ContextSent {
  mode: "diff" | "related" | "explore";
  /** How many files the related code comes from. */
  files: number;
  /** An estimate, for the related code and the intent. */
  tokens: number;
  /** The tool calls that were answered. */
  lookups?: number;
}

export interface Usage {
  /** Includes `cached_input_tokens`. */
  input_tokens: number;
  /** Includes thinking. */
  output_tokens: number;
  cached_input_tokens: number;
  /** Input that was written to the vendor's cache, at a higher price. Part of `input_tokens`. */
  cache_write_input_tokens?: number;
}

export type DegradeReason = "empty" | "prose" | "malformed-json" | "schema" | "refused" | "retry-error";

/** What was looked at, and what was not. */
export interface Coverage {
  files: number;
  commits?: number;
  skipped?: SkippedFile[];
}

export interface SkippedFile {
  file: string;
  /** When only this part of an archive was skipped. */
  member?: string;
  /** For content that git does not have: its id, and a commit that needs it. */
  blob?: string;
  commit?: string;
  /** A few words, the same for every file skipped for the same cause. */
  reason: string;
}

export const NO_USAGE: Usage = { input_tokens: 0, output_tokens: 0, cached_input_tokens: 0 };

/** Fills in what a caller has nothing to say about, and leaves out optional fields that are zero or false. */
export function buildReport(
  findings: readonly Finding[],
  meta: Pick<ReportMeta, "provider" | "model"> & Partial<ReportMeta>,
  content = "",
): Report {
  const { provider, model } = meta;
  const defaults = { lang: "en", usage: NO_USAGE, cost_usd: 0, latency_ms: 0, cached: false };
  const given: Partial<ReportMeta> = Object.fromEntries(Object.entries(meta).filter(([, value]) => value));
  return {
    schema: REPORT_SCHEMA,
    content,
    summary: {},
    findings: sortFindings(findings),
    meta: { provider, model, ...defaults, timestamp: new Date().toISOString(), ...given },
  };
}

/** Why the absence of findings proves nothing, if that is so. An audit names what is past its limits, and goes on. */
export function whyIncomplete({ meta, content }: Report): { cause: string; hint: string } | undefined {
  if (meta.degrade_reason || content !== "") {
    const reason = meta.degrade_reason ? ` (${meta.degrade_reason})` : "";
    return { cause: `the review is degraded${reason}`, hint: "Run the review again, or try another model." };
  }
  if (meta.unreadable) {
    const lost = meta.coverage?.skipped?.find(({ blob }) => blob !== undefined);
    return {
      cause: `${plural(meta.unreadable, "file")} could not be read${lost ? `, such as ${lost.file} (${lost.blob})` : ""}`,
      hint: lost ? MISSING_OBJECT_HINT : "Check the permissions of the skipped files.",
    };
  }
  if (!meta.truncated || meta.provider === "builtin") return undefined;
  return {
    cause: "some files could not be reviewed",
    hint: "`commitbrief dry-run` names them. To leave one out on purpose, list it in .commitbriefignore.",
  };
}
