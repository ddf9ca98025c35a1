// Writes the review that is posted. Pure.
import type { Finding } from "../../findings/finding.ts";
import { fingerprint } from "../../findings/fingerprint.ts";
import { isAtLeast, type Severity } from "../../findings/severity.ts";
import { codeSpan, escapeMarkdown, findingMarkdown } from "../../report/markdown.ts";
import { decisions, viewOf } from "../../report/view.ts";
import { plural } from "../../support/text.ts";
import { anchorOf } from "./anchors.ts";
import type { NewReview } from "./api.ts";
import { type History, marker, notYetReported } from "./marker.ts";
import type { PullReview } from "./review-pull.ts";
import type { Verdict } from "./verdict.ts";

/** GitHub takes 65,536 characters in a body or a comment. The rest is room for the summary and the marker. */
const FINDINGS_LENGTH = 48_000;
const NOTES_LENGTH = 8000;
const PROSE_LENGTH = 2000;
/** More than this is hard to read, and GitHub times out on it. */
const MOST_COMMENTS = 50;

const STILL_IN_FORCE: Readonly<Record<string, string>> = {
  APPROVED: "An earlier run approved. This comment does not renew that, and cannot withdraw it.",
  CHANGES_REQUESTED: "An earlier run requested changes. That stands until it is dismissed, or a run approves.",
};

export interface DraftOptions {
  readonly verdict: Verdict;
  readonly history: History;
  readonly minSeverity?: Severity;
  /** False puts every finding in the body. */
  readonly inline: boolean;
}

export interface Draft {
  readonly review: NewReview;
  /** How many findings it reports, and how many an earlier review did. */
  readonly fresh: number;
  readonly repeated: number;
}

/** The same for two runs that come to the same thing, in whatever words. */
export function outcomeOf(reviewed: PullReview, verdict: Verdict): string {
  return fingerprint(reviewed.pull.head.sha, verdict.event, headlineOf(reviewed));
}

export function draftReview(reviewed: PullReview, outcome: string, options: DraftOptions): Draft {
  const { report, pull, secrets } = reviewed;
  const { verdict, history, minSeverity = "info" } = options;
  const secretIds = new Set(secrets.map((secret) => secret.fingerprint));
  const shown = report.findings.filter(
    (each) => isAtLeast(each.severity, minSeverity) || secretIds.has(each.fingerprint),
  );
  const fresh = notYetReported(shown, history);
  const inline = options.inline ? inlineComments(fresh, reviewed) : new Map<Finding, never>();
  const inBody = whatFits(fresh.filter((finding) => !inline.has(finding)));
  const reported = [...inline.keys(), ...inBody];

  const counted = (count: number, what: string): string | false => count > 0 && `${plural(count, "finding")} ${what}.`;
  const notes = [
    verdict.note,
    verdict.event === "COMMENT" && STILL_IN_FORCE[history.standing ?? ""],
    counted(shown.length - fresh.length, "reported in an earlier review"),
    counted(fresh.length - reported.length, "left for the next run, for lack of room"),
    counted(report.findings.length - shown.length, `below ${minSeverity} not shown`),
    ...scopeNotes(reviewed),
    ...decisions(report.meta),
  ].filter((note) => typeof note === "string");
  const body = [
    marker(outcome, reported),
    `**commitbrief: ${escapeMarkdown(headlineOf(reviewed))}**`,
    notes
      .map((note) => `- ${escapeMarkdown(note)}`)
      .join("\n")
      .slice(0, NOTES_LENGTH),
    ...inBody.map(describe),
    `Commit ${pull.head.sha}, checked by ${codeSpan(checker(reviewed))}.`,
  ];
  const comments = [...inline.values()];
  return {
    review: { commit_id: pull.head.sha, event: verdict.event, body: body.filter(Boolean).join("\n\n"), comments },
    fresh: reported.length,
    repeated: shown.length - fresh.length,
  };
}

/** What was left out before the review began, which its report cannot tell. */
export function scopeNotes({ filtered, unlisted }: PullReview): string[] {
  return [
    ...(filtered > 0 ? [`${plural(filtered, "file")} left out by path filters.`] : []),
    ...(unlisted > 0 ? [`${plural(unlisted, "file")} not reviewed: GitHub lists no more.`] : []),
  ];
}

function headlineOf({ report, isStopped }: PullReview): string {
  const { headline } = viewOf(report, {});
  if (isStopped) return `Not reviewed, since it adds a secret. ${headline}`;
  return report.meta.truncated && !report.meta.degrade_reason ? `Partly reviewed. ${headline}` : headline;
}

function checker({ report: { meta } }: PullReview): string {
  return meta.provider === "none" || meta.provider === "builtin" ? "offline checks" : `${meta.provider}/${meta.model}`;
}

function inlineComments(findings: readonly Finding[], { changes, secrets }: PullReview) {
  // GitHub quotes the hunk above a comment, mails it, and keeps it after a force push.
  const withSecret = new Set(secrets.map(({ file }) => file));
  const byPath = new Map(changes.flatMap((change) => (withSecret.has(change.path) ? [] : [[change.path, change]])));
  const comments = new Map<Finding, NewReview["comments"][number]>();
  for (const finding of findings) {
    const change = byPath.get(finding.file);
    const anchor = change && comments.size < MOST_COMMENTS && anchorOf(finding, change);
    if (anchor) comments.set(finding, { ...anchor, body: describe({ ...finding, snippet: undefined }) });
  }
  return comments;
}

function whatFits(findings: readonly Finding[]): Finding[] {
  let room = FINDINGS_LENGTH;
  return findings.filter((finding) => {
    room -= describe(finding).length + finding.fingerprint.length;
    return room >= 0;
  });
}

/** Text is cut before it is escaped, so that no cut can undo the escaping. */
function describe(finding: Finding): string {
  const cut = (text: string): string => (text.length > PROSE_LENGTH ? `${text.slice(0, PROSE_LENGTH)}…` : text);
  const { file, title, description, suggestion } = finding;
  const short = { file: cut(file), title: cut(title), description: cut(description), suggestion: cut(suggestion) };
  return findingMarkdown({ ...finding, ...short });
}
