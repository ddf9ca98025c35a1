// Whether a review approves, comments or requests changes.
import { whyIncomplete } from "../../findings/report.ts";
import { type FailOn, failsOn } from "../../findings/severity.ts";
import { plural } from "../../support/text.ts";
import type { Pull, ReviewEvent } from "./api.ts";
import type { PullReview } from "./review-pull.ts";

export interface VerdictOptions {
  readonly requestChangesOn?: FailOn;
  readonly approve: boolean;
}

export interface Verdict {
  readonly event: ReviewEvent;
  /** Why it is only a comment, where the findings do not say. */
  readonly note?: string;
}

/** `now` is the pull request as it stands after the review. */
export function verdictOf(reviewed: PullReview, now: Pull, viewer: string, options: VerdictOptions): Verdict {
  const { findings } = reviewed.report;
  const isOwn = now.user?.login === viewer;
  if (failsOn(findings, options.requestChangesOn ?? "none")) {
    if (!isOwn) return { event: "REQUEST_CHANGES" };
    return { event: "COMMENT", note: "Changes are needed, but GitHub lets nobody request them of themselves." };
  }
  if (!options.approve || isOwn || failsOn(findings, "low")) return { event: "COMMENT" };
  const obstacle = whyNotApproved(reviewed, now);
  return obstacle ? { event: "COMMENT", note: `Not approved, since ${obstacle}.` } : { event: "APPROVE" };
}

function whyNotApproved({ report, pull, secrets, filtered, opaque }: PullReview, now: Pull): string | undefined {
  const { provider, coverage, suppressed = 0 } = report.meta;
  const obstacles = [
    secrets.length > 0 && "it adds a secret",
    whyIncomplete(report)?.cause,
    (provider === "none" || !coverage?.files) && "no model has read it",
    filtered > 0 && "only a part of it was asked for",
    opaque > 0 && `${plural(opaque, "binary file")} could not be read`,
    // The pull request may have brought the comment that excuses it.
    suppressed > 0 && "a person should look at what was suppressed",
    now.head.sha !== pull.head.sha && "it has newer commits",
    now.base.sha !== pull.base.sha && "its base has changed",
    now.draft && "it is a draft",
    now.state !== "open" && "it is closed",
  ];
  return obstacles.find((obstacle) => typeof obstacle === "string");
}
