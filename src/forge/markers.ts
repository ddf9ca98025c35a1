// The hidden first line of all that we post. It is how a later run, on any machine, knows what was said. See adr/0046.
// A marker counts only at the very start of a text, where nothing from a model or a repository can stand.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as z from "zod";
import type { Finding } from "../findings/finding.ts";
import type { Report } from "../findings/report.ts";
import { isRecord } from "../support/records.ts";

const REVIEW = /^<!-- commitbrief 1 outcome=([0-9a-f]+) findings=([0-9a-f,]*) -->/;
const THREAD = /^<!-- commitbrief 1 thread findings=([0-9a-f,]+) -->/;
const SUMMARY = /^<!-- commitbrief 1 summary ([A-Za-z0-9+/=]*) -->/;

/** Leaves room for the summary's text in GitHub's 65,536 characters. */
const STATE_LENGTH = 48_000;
const STATE_LIMIT_BYTES = 8 * 1024 * 1024;

/** Heads a review on GitHub, and names all that it reports, inline or not. */
export function reviewMarker(outcome: string, findings: readonly Finding[]): string {
  return `<!-- commitbrief 1 outcome=${outcome} findings=${fingerprintList(findings)} -->`;
}

export function readReviewMarker(body: string): { outcome: string; fingerprints: string[] } | undefined {
  const [, outcome, list = ""] = REVIEW.exec(body) ?? [];
  return outcome === undefined ? undefined : { outcome, fingerprints: list.split(",").filter(Boolean) };
}

export function threadMarker(findings: readonly Finding[]): string {
  return `<!-- commitbrief 1 thread findings=${fingerprintList(findings)} -->`;
}

/** The fingerprints that a thread reports. None when it has no marker. */
export function readThreadMarker(body: string): string[] {
  return THREAD.exec(body)?.[1]?.split(",") ?? [];
}

function fingerprintList(findings: readonly Finding[]): string {
  return findings.map(({ fingerprint }) => fingerprint).join(",");
}

/** `inputs` is a digest of all that the report depends on, our version included, so a match vouches for its shape. */
const storedReview = z.object({ inputs: z.string(), report: z.custom<Report>(isRecord) });

const summaryState = z.object({
  /** The commit that the summary is about. */
  head: z.string(),
  /** A digest of that commit and of what was concluded about it. */
  outcome: z.string(),
  /** A digest of the summary's text, less its cost. */
  digest: z.string(),
  /** We asked for an approval, and have not withdrawn it. */
  approved: z.boolean(),
  /** The threads that we resolved, as against those that a person did. */
  resolved: z.array(z.object({ id: z.string(), fingerprints: z.array(z.string()) })),
  /** No run so far has asked a model. */
  offline: z.boolean(),
  /** What all runs have cost, in dollars. */
  spent: z.number(),
  review: storedReview.optional(),
});

export type StoredReview = z.infer<typeof storedReview>;
export type SummaryState = z.infer<typeof summaryState>;

/** Heads the summary. Base64 has no `-->`, and nothing that a forge would take for a mention or a command. */
export function summaryMarker(state: SummaryState): string {
  const packed = deflateRawSync(JSON.stringify(state)).toString("base64");
  if (packed.length > STATE_LENGTH && state.review) return summaryMarker({ ...state, review: undefined });
  return `<!-- commitbrief 1 summary ${packed} -->`;
}

export function isSummary(body: string): boolean {
  return SUMMARY.test(body);
}

/** Undefined also when an edit has damaged it. The run then does without, and writes it anew. */
export function readSummaryState(body = ""): SummaryState | undefined {
  try {
    const packed = Buffer.from(SUMMARY.exec(body)?.[1] ?? "", "base64");
    return summaryState.parse(JSON.parse(inflateRawSync(packed, { maxOutputLength: STATE_LIMIT_BYTES }).toString()));
  } catch {
    return undefined;
  }
}
