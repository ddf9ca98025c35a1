// One review's changes to the store. They are gathered first and then written in an order that a crash cannot abuse:
// new findings before the removal of old ones, and the index before the reviews that it lists.
import type { StorePlace } from "./entry-files.ts";
import { type FileReview, type FileVersion, readFileReview, writeFileReview } from "./file-reviews.ts";
import { type Flagged, flag, unflag } from "./flagged.ts";
import type { Followed } from "./follow-findings.ts";
import type { StoredFinding } from "./stored-finding.ts";

/** How many versions of a file are followed although their findings are gone from the latest. Other branches may hold them. */
const SPARE_VERSIONS = 8;

/** The change that a model was shown in full: from which blob, and by which model under which rules. */
export interface Coverage {
  readonly start: string;
  readonly reviewer: string;
}

interface Draft {
  readonly version: FileVersion;
  readonly stored: FileReview | undefined;
  review: FileReview;
  isReviewed: boolean;
}

export class StoreUpdate {
  readonly #place: StorePlace;
  readonly #drafts = new Map<string, Draft>();
  readonly #unfollowed: FileVersion[] = [];

  constructor(place: StorePlace) {
    this.#place = place;
  }

  /** Adds what a review found in one version of a file, be it nothing. */
  add(version: FileVersion, findings: readonly StoredFinding[], coverage?: Coverage): void {
    const draft = this.#draftOf(version);
    const added = new Set(findings.map(identityOf));
    const kept = draft.review.findings.filter((finding) => !added.has(identityOf(finding)));
    draft.review = { ...draft.review, findings: [...kept, ...findings] };
    draft.isReviewed = true;
    if (!coverage) return;
    const { start, reviewer } = coverage;
    const { from, reviewers } = draft.review;
    draft.review = {
      ...draft.review,
      from: [...new Set([...from, start])],
      reviewers: { ...reviewers, [start]: [...new Set([...(reviewers?.[start] ?? []), reviewer])] },
    };
  }

  clear(followed: Followed): void {
    this.#replace(followed, []);
  }

  /** The finding still applies to the code that it was made for, but is no longer shown where it is stale. */
  supersede(followed: Followed): void {
    const { tracking, ...finding } = followed.stored;
    if (tracking) this.#replace(followed, [{ ...finding, tracking: { ...tracking, superseded: true } }]);
  }

  /** Keeps a hook quick on a file that has had many reviews. Those that are dropped still apply to their own blob. */
  stopFollowingOldest(newestFirst: readonly Flagged[], followed: readonly Followed[]): void {
    const live = followed.filter(
      ({ stored, position }) => position.state === "applies" || !stored.tracking?.superseded,
    );
    const spent = newestFirst.filter((flagged) => !live.some(({ source }) => source === flagged));
    this.#unfollowed.push(...spent.slice(SPARE_VERSIONS).map(({ blob, review }) => ({ path: review.path, blob })));
  }

  write(): void {
    const drafts = [...this.#drafts.values()].sort((a, b) => Number(b.isReviewed) - Number(a.isReviewed));
    const flagged = drafts.filter(({ isReviewed, review }) => isReviewed && review.findings.length > 0);
    for (const version of this.#unfollowed) unflag(this.#place, version);
    flag(
      this.#place,
      flagged.map(({ version }) => version),
    );
    for (const { version, stored, review, isReviewed } of drafts) {
      if (JSON.stringify(review) === JSON.stringify(stored)) continue;
      writeFileReview(this.#place, version.blob, isReviewed ? { ...review, storedAt: Date.now() } : review);
      if (review.findings.length === 0) unflag(this.#place, version);
    }
  }

  #replace({ source, stored }: Followed, replacement: readonly StoredFinding[]): void {
    const draft = this.#draftOf({ path: source.review.path, blob: source.blob });
    const findings = draft.review.findings.flatMap((each) =>
      identityOf(each) === identityOf(stored) ? replacement : each,
    );
    draft.review = { ...draft.review, findings };
  }

  #draftOf(version: FileVersion): Draft {
    const { path, blob } = version;
    const known = this.#drafts.get(blob + path);
    if (known) return known;
    const stored = readFileReview(this.#place, path, blob);
    const draft = {
      version,
      stored,
      review: stored ?? { storedAt: 0, path, from: [], findings: [] },
      isReviewed: false,
    };
    this.#drafts.set(blob + path, draft);
    return draft;
  }
}

/** With the severity and the source, so that neither a milder report nor an agent's own takes a finding's place. */
function identityOf({ fingerprint, line, severity, tracking }: StoredFinding): string {
  return `${fingerprint} ${line} ${severity} ${tracking?.external === true}`;
}
