// Whether a review approves, comments or requests changes.
import { type FailOn, failsOn } from "../findings/severity.ts";
import { plural } from "../support/text.ts";
import type { Pull, Stance } from "./forge.ts";
import type { PullReview } from "./review-pull.ts";

export interface StanceOptions {
  readonly requestChangesOn?: FailOn;
  readonly approve: boolean;
}

export interface Decision {
  readonly stance: Stance;
  readonly needsChanges?: boolean;
  /** Why it is only a comment, where the findings do not say. */
  readonly note?: string;
}

/** `now` is the pull request as it stands after the review. */
export function decideStance(reviewed: PullReview, now: Pull, viewer: string, options: StanceOptions): Decision {
  const { findings } = reviewed.outcome.report;
  const isOwn = now.author === viewer;
  if (failsOn(findings, options.requestChangesOn ?? "none")) {
    if (!isOwn) return { stance: "REQUEST_CHANGES", needsChanges: true };
    return {
      stance: "COMMENT",
      needsChanges: true,
      note: "Changes are needed, but nobody can request them of themselves.",
    };
  }
  if (!options.approve || isOwn || failsOn(findings, "low")) return { stance: "COMMENT" };
  const obstacle = whyNotApproved(reviewed, now);
  return obstacle ? { stance: "COMMENT", note: `Not approved, since ${obstacle}.` } : { stance: "APPROVE" };
}

/** Whether an earlier run's stance no longer holds. `showsFixes` tells whether a finding that is gone was fixed. */
export function isOutdated(
  standing: Stance,
  reviewed: PullReview,
  showsFixes: boolean,
  options: StanceOptions,
): boolean {
  const { findings } = reviewed.outcome.report;
  if (standing === "APPROVE") return reviewed.verdict !== "passed" || failsOn(findings, "low");
  return standing === "REQUEST_CHANGES" && showsFixes && !failsOn(findings, options.requestChangesOn ?? "low");
}

function whyNotApproved(reviewed: PullReview, now: Pull): string | undefined {
  const { outcome, verdict, pull, secrets, filtered, opaque, fetchFailure } = reviewed;
  const { provider, coverage, suppressed = 0 } = outcome.report.meta;
  const obstacles = [
    secrets.length > 0 && "it adds a secret",
    outcome.kind === "partial" && outcome.cause,
    verdict === "blocked" && "it is blocked",
    (provider === "none" || !coverage?.files) && "no model has read it",
    fetchFailure !== undefined && "its commits could not be scanned",
    filtered > 0 && "only a part of it was asked for",
    opaque > 0 && `${plural(opaque, "binary file")} could not be read`,
    // The pull request may have brought the comment that excuses it.
    (suppressed > 0 || Boolean(outcome.report.added_exceptions?.length)) && "a person should look at its exceptions",
    now.head !== pull.head && "it has newer commits",
    now.base !== pull.base && "its base has changed",
    now.isDraft && "it is a draft",
    !now.isOpen && "it is closed",
  ];
  return obstacles.find((obstacle) => typeof obstacle === "string");
}
