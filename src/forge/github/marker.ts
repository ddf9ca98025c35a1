// The hidden first line of each review that we post: what it reported, so that the next run does not repeat it.
import type { Finding } from "../../findings/finding.ts";
import type { PostedReview } from "./api.ts";

// Only at the very start, where no text of a model or a repository can stand.
const MARKER = /^<!-- commitbrief 1 outcome=([0-9a-f]+) findings=([0-9a-f,]*) -->/;

export interface History {
  /** A fingerprint once for each time that it was reported. */
  readonly reported: readonly string[];
  readonly latest?: { readonly outcome: string; readonly url: string };
  /** GitHub keeps a verdict in force until another replaces it, which a comment does not. */
  readonly standing?: string;
}

/** `outcome` is a digest of the commit and of what was concluded about it. */
export function marker(outcome: string, findings: readonly Finding[]): string {
  return `<!-- commitbrief 1 outcome=${outcome} findings=${findings.map(({ fingerprint }) => fingerprint).join(",")} -->`;
}

/** Anyone can write a marker, so only those in the viewer's own submitted reviews count. */
export function historyOf(reviews: readonly PostedReview[], viewer: string): History {
  const ours = reviews.flatMap(({ user, state, body, html_url: url }) => {
    const [, outcome, findings = ""] = MARKER.exec(body ?? "") ?? [];
    return outcome && user?.login === viewer && state !== "PENDING" ? [{ outcome, url, findings, state }] : [];
  });
  return {
    reported: ours.flatMap(({ findings }) => findings.split(",")),
    latest: ours.at(-1),
    standing: ours.findLast(({ state }) => state !== "COMMENTED")?.state,
  };
}

/** Equal lines in one file share a fingerprint, so each report answers for one finding. */
export function notYetReported(findings: readonly Finding[], { reported }: History): Finding[] {
  const left = new Map<string, number>();
  for (const fingerprint of reported) left.set(fingerprint, (left.get(fingerprint) ?? 0) + 1);
  return findings.filter(({ fingerprint }) => {
    const count = left.get(fingerprint) ?? 0;
    left.set(fingerprint, count - 1);
    return count <= 0;
  });
}
