// What the tools answer. Some clients show a model only the structured result, so it holds all that the text says.
import type { Finding } from "../findings/finding.ts";
import type { Outcome } from "../findings/outcome.ts";
import { type FailOn, failsOn, type Severity } from "../findings/severity.ts";
import { type Guarded, resultWithFindings } from "../guard/guard.ts";
import { type Verdict, verdictOf } from "../policy/verdict.ts";
import { viewOfJudgement } from "../report/judgement.ts";
import { plainStyle } from "../report/style.ts";
import { renderTerminal } from "../report/terminal.ts";
import { viewOf } from "../report/view.ts";
import { groupDigits, plural } from "../support/text.ts";
import type { Answer } from "./call.ts";

/** Claude Code refuses a result of more than 25,000 tokens, which is about this many bytes of JSON with room to spare. */
export const RESULT_BYTES = 56_000;
const FINDINGS_BYTES = 32_000;
const MOST_SKIPPED = 100;
const LONGEST_REPLY = 8000;

const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  passed: "Passed",
  blocked: "FAILED",
  incomplete: "No verdict",
};

export interface ReportOptions {
  readonly fail_on?: FailOn;
  readonly min_severity?: Severity;
  readonly offset?: number;
  /** Gives the verdict where `fail_on` does not. */
  readonly byPolicy?: Guarded;
}

export function reportAnswer(
  outcome: Outcome,
  { fail_on: failOn, min_severity: minSeverity, offset, byPolicy }: ReportOptions,
): Answer {
  const { findings, content, meta } = outcome.report;
  const verdict = byPolicy?.verdict ?? verdictOf(outcome, failsOn(findings, failOn ?? "none"));
  const page = pageOf(findings, offset);
  const coverage = meta.coverage && { ...meta.coverage, skipped: meta.coverage.skipped?.slice(0, MOST_SKIPPED) };
  const report = {
    ...outcome.report,
    findings: page.findings,
    content: content.slice(0, LONGEST_REPLY),
    meta: { ...meta, coverage },
  };
  const view = viewOf(outcome.report, { minSeverity });
  const isCut = outcome.kind !== "partial" && (meta.truncated || meta.walk_truncated);
  return {
    verdict,
    summary: sentences(
      describeGap(outcome),
      view.headline,
      isCut && "Part of the scope was not covered.",
      meta.provider === "none" && "No model was asked.",
      failOn && failOn !== "none" && `${VERDICT_WORDS[verdict]} under fail_on=${failOn}.`,
      byPolicy?.verdict === "blocked" && outcome.kind !== "stopped" && `Blocked by ${byPolicy.judgement.policyName}.`,
    ),
    details: renderTerminal(
      { ...view, findings: viewOf(report, { minSeverity }).findings, reply: report.content, notes: [] },
      plainStyle(),
    ),
    notices: [...view.notes, ...page.notices, ...(outcome.kind === "partial" ? [outcome.hint] : [])],
    data: { ...report, excused: undefined, next_offset: page.next },
    isError: outcome.kind !== "complete",
  };
}

export function guardAnswer(guarded: Guarded, offset?: number): Answer {
  const { verdict, outcome } = guarded;
  const view = viewOfJudgement(guarded.judgement, guarded.notes);
  const result = resultWithFindings(guarded);
  const page = pageOf(view.findings, offset);
  const hasNoVerdict = verdict === "incomplete";
  return {
    verdict,
    summary: sentences(
      outcome.kind === "partial" && describeGap(outcome),
      hasNoVerdict ? "There is no verdict." : view.headline,
    ),
    details: hasNoVerdict ? "" : renderTerminal({ ...view, findings: page.findings, notes: [] }, plainStyle()),
    notices: [...view.notes, ...page.notices, ...(outcome.kind === "partial" ? [outcome.hint] : [])],
    data: { ...result, findings: result.findings && page.findings, next_offset: page.next },
    isError: hasNoVerdict,
  };
}

/** An agent takes "passed" to mean that the code is sound, so a pass over code that no model read is incomplete. */
export function withUnreviewed(answer: Answer, files: number, advice: string): Answer {
  if (files === 0) return answer;
  const warning = `NOT REVIEWED: no model has read ${plural(files, "file")} of this change. ${advice}`;
  const verdict = answer.verdict === "passed" ? "incomplete" : answer.verdict;
  return { ...answer, verdict, summary: sentences(answer.summary, warning), notices: [warning, ...answer.notices] };
}

/** The leading items that fit in `bytes` of JSON, and at least one. */
export function asManyAsFit<Item>(items: readonly Item[], bytes: number): Item[] {
  let room = bytes;
  const firstLeftOut = items.findIndex((item, index) => {
    room -= Buffer.byteLength(JSON.stringify(item));
    return room < 0 && index > 0;
  });
  return items.slice(0, firstLeftOut === -1 ? undefined : firstLeftOut);
}

function pageOf(all: readonly Finding[], offset = 0): { findings: Finding[]; next?: number; notices: string[] } {
  const findings = asManyAsFit(all.slice(offset), FINDINGS_BYTES);
  const next = offset + findings.length;
  if (next >= all.length) return { findings, notices: [] };
  const notice = `${groupDigits(all.length - next)} more of the ${plural(all.length, "finding")} do not fit in one result. The verdict counts them all. To list them, call again with offset ${next}.`;
  return { findings, next, notices: [notice] };
}

function describeGap(outcome: Outcome): string | undefined {
  if (outcome.kind === "stopped") return "NOT REVIEWED: the added lines hold a secret, so nothing was sent. Remove it.";
  return outcome.kind === "partial" ? `INCOMPLETE: ${outcome.cause}.` : undefined;
}

function sentences(...each: readonly (string | false | undefined)[]): string {
  return each.filter(Boolean).join(" ");
}
