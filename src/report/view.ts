// What every format for people says, apart from how it is drawn.
import { countBySeverity, type Finding } from "../findings/finding.ts";
import type { DegradeReason, Report, ReportMeta, SkippedFile } from "../findings/report.ts";
import { isAtLeast, SEVERITIES, type Severity } from "../findings/severity.ts";
import { groupBy } from "../support/group-by.ts";
import { groupDigits, plural } from "../support/text.ts";

export interface ViewOptions {
  readonly minSeverity?: Severity;
  readonly verbose?: boolean;
}

export interface View {
  readonly findings: Finding[];
  /** Three outcomes that never look alike. */
  readonly outcome: "clean" | "found" | "incomplete";
  readonly headline: string;
  /** What led to the headline, where the findings alone do not say. */
  readonly reasons?: string[];
  /** Every decision made for the user, a sentence each. */
  readonly notes: string[];
  /** The model's text when it could not be read as findings. */
  readonly reply: string;
  readonly sections?: readonly Section[];
}

/** A list under a title, after the findings. */
export interface Section {
  readonly title: string;
  readonly lines: readonly string[];
}

/** Findings that are shown together. The first speaks for all. */
export type Entry = [Finding, ...Finding[]];

const MOST_REFS = 5;

const DEGRADED: Readonly<Record<DegradeReason, string>> = {
  empty: "the model gave an empty reply",
  prose: "the model answered in prose",
  "malformed-json": "the model's JSON was cut off or malformed",
  schema: "the model's JSON had the wrong shape",
  refused: "the model refused",
  "retry-error": "the model's reply was unusable, and asking again failed",
};

export function viewOf({ findings, meta, content }: Report, options: ViewOptions): View {
  const isAudit = meta.provider === "builtin";
  const floor = options.minSeverity ?? (isAudit && !options.verbose ? "low" : "info");
  const shown = findings.filter(({ severity }) => isAtLeast(severity, floor));
  const counted = isAudit ? findings.filter(({ severity }) => severity !== "info") : findings;
  const hidden = findings.length - shown.length;
  const hiddenNote = options.minSeverity
    ? `${plural(hidden, "finding")} below ${floor} not shown.`
    : `${plural(hidden, "doubtful value")} not shown; see --verbose.`;
  return {
    findings: shown,
    outcome: counted.length > 0 ? "found" : meta.degrade_reason || meta.truncated ? "incomplete" : "clean",
    headline: headline(
      entriesOf(counted).map(([first]) => first),
      meta,
      isAudit ? "secret" : "finding",
    ),
    notes: [
      ...(hidden > 0 ? [hiddenNote] : []),
      ...decisions(meta, options.verbose),
      ...(isAudit ? [] : [costs(meta, options.verbose)]),
    ],
    reply: content,
  };
}

/** "1 critical, 2 low" */
function tally(findings: readonly Finding[]): string {
  const counts = countBySeverity(findings);
  return SEVERITIES.filter((severity) => counts[severity] > 0)
    .map((severity) => `${groupDigits(counts[severity])} ${severity}`)
    .join(", ");
}

function headline(findings: readonly Finding[], meta: ReportMeta, noun: string): string {
  const { files, commits } = meta.coverage ?? {};
  const covered = [files === undefined ? "" : plural(files, "file"), commits ? plural(commits, "commit") : ""];
  const scope = files === undefined ? "" : ` in ${covered.filter(Boolean).join(" and ")}`;
  const found = `${plural(findings.length, noun)}${scope}: ${tally(findings)}.`;
  if (meta.degrade_reason)
    return `Not reviewed: ${DEGRADED[meta.degrade_reason]}.${findings.length > 0 ? ` Besides, ${found}` : ""}`;
  if (findings.length > 0) return found;
  if (files === 0 && !commits) return meta.truncated ? "Nothing could be checked." : "Nothing to check.";
  return `No ${noun}s${scope}.`;
}

/** What was left out, changed or tried again on the user's behalf. */
export function decisions(meta: Partial<ReportMeta>, verbose = false): string[] {
  const counted = (count: number | undefined, noun: string, what: string): string[] =>
    count ? [`${plural(count, noun)} ${what}.`] : [];
  return [
    ...counted(meta.filtered_commits, "commit", "matched the filters"),
    ...(meta.walk_truncated ? ["Older commits were not walked; --max-commits 0 takes them all."] : []),
    ...(meta.truncated ? ["Part of the scope was not covered."] : []),
    ...skipped(meta.coverage?.skipped ?? [], verbose),
    ...counted(meta.suppressed, "finding", "suppressed by a comment or an allowance"),
    ...counted(meta.baselined, "finding", "in the baseline"),
    ...counted(meta.unverified, "finding", "demoted to info: the quoted code is not in the diff"),
    ...counted(meta.refuted, "finding", "refuted by --verify"),
  ];
}

function skipped(files: readonly SkippedFile[], verbose: boolean): string[] {
  const namedAtMost = verbose ? Number.POSITIVE_INFINITY : 3;
  return [...groupBy(files, ({ reason }) => reason)].map(([cause, group]) => {
    const names = group.map(placeOf);
    const rest = names.length > namedAtMost ? ` and ${groupDigits(names.length - namedAtMost)} more` : "";
    return `${plural(names.length, "file")} skipped (${cause}): ${names.slice(0, namedAtMost).join(", ")}${rest}.`;
  });
}

function costs(meta: ReportMeta, verbose = false): string {
  if (meta.provider === "none") return "Offline checks only: no model was asked.";
  const { input_tokens, output_tokens, cached_input_tokens } = meta.usage;
  const saved = meta.saved_usd ? `, saved ${dollars(meta.saved_usd)}` : "";
  const paid = meta.cost_unknown ? "cost unknown" : dollars(meta.cost_usd);
  const details = [
    `${groupDigits(input_tokens)} tokens in (${groupDigits(cached_input_tokens)} cached), ${groupDigits(output_tokens)} out`,
    plural(meta.retry_count ?? 0, "retry", "retries"),
    ...(meta.degrade_reason ? [`degraded: ${meta.degrade_reason}`] : []),
  ];
  return [
    `${meta.provider}/${meta.model}`,
    meta.cached ? `cached${saved}` : `${paid}${saved}`,
    `${(meta.latency_ms / 1000).toFixed(1)} s`,
    ...(verbose ? details : []),
  ].join(" · ");
}

export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return "under $0.0001";
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

/** One entry for each finding, but one for all the places of a secret. */
export function entriesOf(findings: readonly Finding[]): Entry[] {
  return [...groupBy(findings, (finding) => finding.secret_number ?? finding).values()] as Entry[];
}

/** What a reader should know of a finding besides its text: where in history it is, and how a rerun went. */
export function factsAbout(finding: Finding): string[] {
  const { commit, author, date, in_tree, tips = [], refs = [], pushed, rerun, unverified } = finding;
  const origin = [
    commit && `commit ${commit.slice(0, 10)}`,
    author && `by ${author}`,
    date && `on ${date.slice(0, 10)}`,
  ];
  const elsewhere = tips.length > 0 ? `still at the tip of ${listRefs(tips)}` : "no longer in the tree";
  return [
    origin.filter(Boolean).join(" "),
    in_tree === undefined ? "" : in_tree ? "still in the tree" : elsewhere,
    refs.length > 0 ? `in the history of ${listRefs(refs)}` : "",
    pushed === undefined ? "" : pushed ? "pushed" : "not pushed",
    rerun ? `rerun: ${rerun.verdict} (${rerun.passed} passed, ${rerun.failed} failed)` : "",
    unverified ? "unverified" : "",
  ].filter(Boolean);
}

function listRefs(names: readonly string[]): string {
  const rest = names.length > MOST_REFS ? ` and ${groupDigits(names.length - MOST_REFS)} more` : "";
  return names.slice(0, MOST_REFS).join(", ") + rest;
}

/** `file:line`, as editors and terminals open it; in an archive, `app.zip!/member:line`. */
export function placeOf({ file, member, line = 0 }: { file: string; member?: string; line?: number }): string {
  return `${file}${member === undefined ? "" : `!/${member}`}${line > 0 ? `:${line}` : ""}`;
}

/** For a format that points into the file itself, where the line of an archive's member means nothing. */
export function linesInFile({ member, line, line_end = line }: Finding): { first: number; last: number } {
  return member === undefined ? { first: Math.max(1, line), last: Math.max(1, line, line_end) } : { first: 1, last: 1 };
}
