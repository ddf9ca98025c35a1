// The text of the one comment that is edited in place: the verdict, what was covered and excused, and the cost.
import { exceptionSections } from "../report/exceptions.ts";
import { codeSpan, escapeMarkdown } from "../report/markdown.ts";
import { decisions, dollars, placeOf, viewOf } from "../report/view.ts";
import { groupDigits, plural } from "../support/text.ts";
import type { PullReview } from "./review-pull.ts";

const MOST_ITEMS = 20;
/** With its marker, the summary has to fit in GitHub's 65,536 characters. Escaping can make an item five times as long. */
const ITEM_LENGTH = 300;
const TEXT_LENGTH = 16_000;

export function headlineOf({ outcome }: PullReview): string {
  const { meta } = outcome.report;
  const { headline } = viewOf(outcome.report, {});
  if (outcome.kind === "stopped") return `Not reviewed, since it adds a secret. ${headline}`;
  return meta.truncated && !meta.degrade_reason ? `Partly reviewed. ${headline}` : headline;
}

/** What was left out before the review began, which its report cannot tell. */
export function scopeNotes({ filtered, unlisted, fetchFailure }: PullReview): string[] {
  return [
    filtered > 0 && `${plural(filtered, "file")} left out by path filters.`,
    unlisted > 0 && `${plural(unlisted, "file")} not reviewed: the API lists no more.`,
    fetchFailure !== undefined &&
      "The commits could not be fetched, so only the API's patches were read: no related code, and no scan of each commit.",
  ].filter((note) => note !== false);
}

/** All of the summary that two runs share when they come to the same thing. */
export function summaryText(reviewed: PullReview, needsChanges: boolean, notes: readonly string[]): string {
  const { outcome, verdict, breaches = [], secrets, pull } = reviewed;
  const { findings, meta } = outcome.report;
  const passed = needsChanges ? "Changes requested" : findings.length > 0 ? "Passed, with findings" : "Passed";
  const title = { passed, blocked: "Blocked", incomplete: "Incomplete" }[verdict];
  const scanned = reviewed.commitsScanned ? `${plural(reviewed.commitsScanned, "commit")} scanned for secrets.` : "";
  const text = [
    `## commitbrief: ${title}`,
    `**${escapeMarkdown(headlineOf(reviewed))}**`,
    bullets([...breaches, ...notes]),
    section(
      "Secrets to revoke",
      secrets.map((secret) => `${placeOf(secret)}${secret.commit ? `, in commit ${secret.commit.slice(0, 10)}` : ""}`),
    ),
    section("Covered", [
      `${plural(meta.coverage?.files ?? 0, "file")} at commit ${pull.head.slice(0, 10)}. ${scanned}`.trim(),
      ...scopeNotes(reviewed),
      ...decisions(meta),
    ]),
    ...exceptionSections(outcome.report, true).map(({ title, lines }) => section(title.replace(/:$/, ""), lines)),
  ]
    .filter(Boolean)
    .join("\n\n");
  // Every line is whole Markdown by itself.
  return text.length > TEXT_LENGTH ? `${text.slice(0, text.lastIndexOf("\n", TEXT_LENGTH))}\n- …` : text;
}

/** `spent` is what all runs on the pull request have cost. */
export function costLine(reviewed: PullReview, spent: number): string {
  const { provider, model, cost_usd, saved_usd = 0, cost_unknown } = reviewed.outcome.report.meta;
  if (isOffline(reviewed)) return "Offline checks only, at no cost.";
  const cost = cost_usd + saved_usd;
  const total = spent > cost ? `, and ${dollars(spent)} for all runs` : "";
  const reviewer = codeSpan(`${provider}/${model}`.slice(0, ITEM_LENGTH));
  return `Reviewed by ${reviewer}. Cost: ${cost_unknown ? "unknown" : dollars(cost) + total}.`;
}

export function isOffline({ outcome }: PullReview): boolean {
  return ["none", "builtin"].includes(outcome.report.meta.provider);
}

function section(title: string, items: readonly string[]): string {
  return items.length > 0 ? `### ${title}\n\n${bullets(items)}` : "";
}

function bullets(items: readonly string[]): string {
  const rest = items.length > MOST_ITEMS ? [`and ${groupDigits(items.length - MOST_ITEMS)} more`] : [];
  const cut = (item: string): string => (item.length > ITEM_LENGTH ? `${item.slice(0, ITEM_LENGTH)}…` : item);
  return [...items.slice(0, MOST_ITEMS), ...rest].map((item) => `- ${escapeMarkdown(cut(item))}`).join("\n");
}
