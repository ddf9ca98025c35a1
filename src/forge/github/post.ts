// Posts one review, unless it would say nothing new.
import type { Severity } from "../../findings/severity.ts";
import { plural } from "../../support/text.ts";
import type { PullApi, ReviewEvent } from "./api.ts";
import { type Draft, type DraftOptions, draftReview, outcomeOf } from "./draft.ts";
import { isRefusal } from "./gh.ts";
import { historyOf } from "./marker.ts";
import type { PullReview } from "./review-pull.ts";
import { type VerdictOptions, verdictOf } from "./verdict.ts";

const DEEDS: Readonly<Record<ReviewEvent, string>> = {
  APPROVE: "Approved",
  COMMENT: "Commented on",
  REQUEST_CHANGES: "Requested changes on",
};

/** Resolves to what was done, a sentence each. */
export async function postReview(
  api: PullApi,
  reviewed: PullReview,
  options: VerdictOptions & { readonly minSeverity?: Severity },
): Promise<string[]> {
  // Read now and not before the review, which may have taken minutes.
  const [viewer, reviews, now] = await Promise.all([api.viewer(), api.reviews(), api.pull()]);
  const history = historyOf(reviews, viewer);
  const verdict = verdictOf(reviewed, now, viewer, options);
  const outcome = outcomeOf(reviewed, verdict);
  const hasMoved = now.head.sha !== reviewed.pull.head.sha;
  const moved = hasMoved ? [`The branch has moved on. The review is of ${reviewed.pull.head.sha.slice(0, 10)}`] : [];

  let manner: DraftOptions = { verdict, history, minSeverity: options.minSeverity, inline: true };
  for (;;) {
    const draft = draftReview(reviewed, outcome, manner);
    if (draft.fresh === 0 && history.latest?.outcome === outcome)
      return [`Nothing new to post since ${history.latest.url}`];
    try {
      const { html_url: url } = await api.post(draft.review);
      const { note } = manner.verdict;
      return [...moved, ...(note ? [note] : []), `${DEEDS[draft.review.event]} ${api.label}${countsOf(draft)}: ${url}`];
    } catch (error) {
      const humbler = isRefusal(error, 422) && withoutRefused(manner, draft, error.complaint);
      if (!humbler) throw error;
      manner = humbler;
    }
  }
}

/** A refused review leaves nothing behind, so it is sent again without the part that GitHub objects to. */
function withoutRefused(manner: DraftOptions, { review }: Draft, complaint: string): DraftOptions | undefined {
  if (review.event !== "COMMENT" && /approve|request changes/i.test(complaint)) {
    return { ...manner, verdict: { event: "COMMENT", note: `This is a comment, since GitHub said: ${complaint}.` } };
  }
  return review.comments.length > 0 ? { ...manner, inline: false } : undefined;
}

function countsOf({ review, fresh, repeated }: Draft): string {
  const inline = review.comments.length;
  const counts = [
    inline > 0 && plural(inline, "inline comment"),
    fresh > inline && `${plural(fresh - inline, "finding")} in the body`,
    repeated > 0 && `${repeated} reported earlier`,
  ].filter(Boolean);
  return counts.length > 0 ? ` (${counts.join(", ")})` : "";
}
