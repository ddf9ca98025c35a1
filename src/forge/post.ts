// Brings the conversation on a pull request in line with a review. Each step first looks at what is there, and the
// summary is written last, so a run that dies halfway can be repeated. See adr/0046.
import type { Finding } from "../findings/finding.ts";
import { fingerprint } from "../findings/fingerprint.ts";
import { isAtLeast, type Severity } from "../findings/severity.ts";
import { plural } from "../support/text.ts";
import { placeFindings } from "./anchors.ts";
import type { Conversation, Forge, Posted, Stance } from "./forge.ts";
import { readSummaryState, type SummaryState, summaryMarker } from "./markers.ts";
import type { PullReview } from "./review-pull.ts";
import { type Decision, decideStance, isOutdated, type StanceOptions } from "./stance.ts";
import { costLine, headlineOf, isOffline, summaryText } from "./summary.ts";
import { resolveFixed, withdrawStance } from "./take-back.ts";

const DEEDS: Readonly<Record<Stance, string>> = {
  APPROVE: "Approved",
  COMMENT: "Commented on",
  REQUEST_CHANGES: "Requested changes on",
};

export interface PostOptions extends StanceOptions {
  readonly minSeverity?: Severity;
}

/** What every step goes by. */
interface Situation {
  readonly forge: Forge;
  readonly reviewed: PullReview;
  readonly options: PostOptions;
  readonly conversation: Conversation;
  readonly state: SummaryState | undefined;
  readonly decision: Decision;
  /** The stance that an earlier run took, and that is still in force. */
  readonly standing: Stance;
  /** The same for two runs that come to the same thing, in whatever words. */
  readonly outcome: string;
}

/** Resolves to what was done, a sentence each. */
export async function postReview(forge: Forge, reviewed: PullReview, options: PostOptions): Promise<string[]> {
  const { head } = reviewed.pull;
  // Read again, since the review may have taken minutes.
  const [conversation, now] = await Promise.all([forge.readConversation(), forge.readPull()]);
  const state = readSummaryState(conversation.summary?.body);
  const hasMoved = now.head !== head;
  if (hasMoved && state?.head === now.head) return ["Nothing was posted: a newer commit has been reviewed since."];

  const decision = decideStance(reviewed, now, conversation.viewer, options);
  const standing = conversation.reviews?.standing ?? (state?.approved ? "APPROVE" : "COMMENT");
  const outcome = fingerprint(head, decision.stance, headlineOf(reviewed));
  const situation = { forge, reviewed, options, conversation, state, decision, standing, outcome };

  const news = await postNews(situation);
  // What is fixed in the reviewed commit may be back in a newer one, whose own run will tell.
  const taken = await takeBack(situation, news.posted, !hasMoved && couldFindAll(situation));
  const notes = said(
    hasMoved && `The branch has moved on. The review is of ${head.slice(0, 10)}.`,
    decision.note,
    news.hidden,
  );
  const setbacks = [...news.setbacks, ...taken.refused];
  const url = await updateSummary(situation, {
    notes,
    setbacks,
    taken,
    hasActed: news.posted !== undefined || taken.done.length > 0,
  });
  if (url === undefined) return [...setbacks, `Nothing new to post since ${conversation.summary?.url}`];
  const deed = DEEDS[news.posted?.stance ?? "COMMENT"];
  return [...notes, ...setbacks, ...taken.done, `${deed} ${forge.label}${news.counts}: ${url}`];
}

interface News {
  readonly posted?: Posted;
  readonly counts: string;
  readonly hidden: string | false;
  readonly setbacks: readonly string[];
}

/** Posts the findings that are new, and the stance if that is. */
async function postNews(situation: Situation): Promise<News> {
  const { forge, reviewed, options, conversation, state, decision, standing, outcome } = situation;
  const { pull, patches, secrets } = reviewed;
  const { findings } = reviewed.outcome.report;
  const { minSeverity = "info" } = options;
  const shown = findings.filter((each) => isAtLeast(each.severity, minSeverity) || secrets.includes(each));
  const fresh = notYetReported(shown, conversation, state);
  const hidden = counted(findings.length - shown.length, `below ${minSeverity} not shown`);

  const { stance } = decision;
  const isSettled = outcome === conversation.reviews?.latestOutcome || outcome === state?.outcome;
  // An approval is of one commit, and a request for changes stands through pushes.
  const isNewStance = !isSettled && (stance === "APPROVE" || (stance === "REQUEST_CHANGES" && standing !== stance));
  const review = { pull, stance, outcome, headline: headlineOf(reviewed), ...placeFindings(fresh, patches, secrets) };
  const posted = fresh.length > 0 || isNewStance ? await forge.post(review) : undefined;

  const { inline = 0, listed = 0, complaint } = posted ?? {};
  const setbacks = said(
    standing !== stance && complaint && `This is a comment, since ${forge.name} said: ${complaint}.`,
    counted(fresh.length - inline - listed, "left for the next run, for lack of room"),
  );
  return { posted, hidden, setbacks, counts: describeCounts(inline, listed, shown.length - fresh.length) };
}

interface TakenBack {
  readonly done: readonly string[];
  readonly refused: readonly string[];
  readonly resolved: SummaryState["resolved"];
  readonly isWithdrawn: boolean;
}

async function takeBack(situation: Situation, posted: Posted | undefined, showsFixes: boolean): Promise<TakenBack> {
  const { forge, reviewed, options, conversation, state, decision, standing } = situation;
  const threads = showsFixes
    ? await resolveFixed(forge, conversation, reviewed.outcome.report.findings, state)
    : undefined;
  const withdraws = standing !== decision.stance && isOutdated(standing, reviewed, showsFixes, options);
  const stance = withdraws ? await withdrawStance(forge, conversation, standing, posted) : undefined;
  return {
    done: said(threads?.done, stance?.done),
    refused: said(threads?.refused, stance?.refused),
    resolved: threads?.resolved ?? [],
    isWithdrawn: stance?.done !== undefined,
  };
}

/** Resolves to the summary's URL, or to undefined when it already says all this. */
async function updateSummary(
  { forge, reviewed, conversation, state, decision, standing, outcome }: Situation,
  run: { notes: readonly string[]; setbacks: readonly string[]; taken: TakenBack; hasActed: boolean },
): Promise<string | undefined> {
  const text = (notes: readonly string[]): string => summaryText(reviewed, decision.needsChanges === true, notes);
  // Setbacks are left out: a refused approval is not tried again, so the next run would lack that note.
  const digest = fingerprint(outcome, reviewed.stored?.inputs ?? "", text(run.notes));
  if (digest === state?.digest && !run.hasActed) return undefined;

  const spent = (state?.spent ?? 0) + reviewed.outcome.report.meta.cost_usd;
  const marker = summaryMarker({
    head: reviewed.pull.head,
    outcome,
    digest,
    spent,
    review: reviewed.stored,
    approved: decision.stance === "APPROVE" || (standing === "APPROVE" && !run.taken.isWithdrawn),
    offline: isOffline(reviewed) && state?.offline !== false,
    resolved: [...(state?.resolved ?? []), ...run.taken.resolved],
  });
  const body = [marker, text([...run.notes, ...run.setbacks]), costLine(reviewed, spent)].join("\n\n");
  return forge.saveSummary(body, conversation.summary);
}

/**
 * Equal lines in one file share a fingerprint, so each report answers for one finding. A thread that we resolved
 * answers for none: its finding was fixed, and has come back.
 */
export function notYetReported(
  findings: readonly Finding[],
  { reported }: Pick<Conversation, "reported">,
  state?: SummaryState,
): Finding[] {
  const left = new Map<string, number>();
  const add = (id: string, step: number): number => left.set(id, (left.get(id) ?? 0) + step).get(id) ?? 0;
  for (const id of reported) add(id, 1);
  for (const id of state?.resolved.flatMap(({ fingerprints }) => fingerprints) ?? []) add(id, -1);
  return findings.filter((finding) => add(finding.fingerprint, -1) < 0);
}

/** Whether this review could have found all that earlier ones did: it is whole, and has a model if they had one. */
function couldFindAll({ reviewed, state }: Situation): boolean {
  const isWhole = reviewed.outcome.kind === "complete" && reviewed.filtered === 0;
  return isWhole && (!isOffline(reviewed) || state?.offline === true);
}

function describeCounts(inline: number, listed: number, repeated: number): string {
  const counts = said(
    inline > 0 && plural(inline, "inline comment"),
    listed > 0 && `${plural(listed, "finding")} in the body`,
    repeated > 0 && `${repeated} reported earlier`,
  );
  return counts.length > 0 ? ` (${counts.join(", ")})` : "";
}

function counted(count: number, what: string): string | false {
  return count > 0 && `${plural(count, "finding")} ${what}.`;
}

function said(...sentences: readonly (string | false | undefined)[]): string[] {
  return sentences.filter((sentence) => typeof sentence === "string");
}
