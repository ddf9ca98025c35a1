// What the flow needs from GitHub or GitLab. "Pull" stands for a pull request and a merge request alike.
import type { TreeReader } from "../git/commit-tree.ts";
import type { FetchSource } from "../git/fetch.ts";
import type { SuppliedPatch } from "../review/request.ts";
import { UserError } from "../support/errors.ts";
import type { Placement } from "./anchors.ts";

/**
 * One pull request on one forge. A method throws a `Refusal` when the forge answers with an error. Its trees are read
 * only when the commits cannot be fetched.
 */
export interface Forge extends TreeReader {
  readonly name: "GitHub" | "GitLab";
  /** Such as `acme/shop#7`. */
  readonly label: string;

  readPull(): Promise<Pull>;
  /** The forge's own diff of the present head. It may leave out files, or the hunks of a large one. */
  listPatches(): Promise<SuppliedPatch[]>;
  fetchSource(pull: Pull): Promise<FetchSource>;

  readConversation(): Promise<Conversation>;
  /** Only the threads that our account started. */
  listThreads(viewer: string): Promise<Thread[]>;
  post(review: NewReview): Promise<Posted>;
  resolve(thread: Thread): Promise<void>;
  /** Takes back the approval or the request for changes that stands. */
  withdraw(conversation: Conversation): Promise<void>;
  /** Edits `existing`, or else adds the comment. Resolves to its URL. */
  saveSummary(body: string, existing: Comment | undefined): Promise<string>;
}

/** The token can read the pull request, and was never meant to post. The review stands without that. */
export class ReadOnlyToken extends UserError {}

export interface Pull {
  readonly title: string;
  readonly description: string;
  /** Undefined for a deleted account. */
  readonly author?: string;
  readonly isOpen: boolean;
  readonly isDraft: boolean;
  readonly head: string;
  /** The commit of the target branch that the forge compares with. Its settings govern the review. */
  readonly base: string;
  readonly baseBranch: string;
  readonly changedFiles: number;
  /** Given where the forge tells them along with the rest. */
  readonly mergeBase?: string;
  readonly cloneUrl?: string;
}

/** What a review asks of the forge. The words are GitHub's, and posted markers hold digests of them. */
export type Stance = "APPROVE" | "COMMENT" | "REQUEST_CHANGES";

export interface Comment {
  readonly id: string;
  readonly body: string;
  readonly url: string;
}

/** What earlier runs left. Anyone can write a marker, so this holds only what our own account posted. */
export interface Conversation {
  readonly viewer: string;
  readonly summary?: Comment;
  /** A fingerprint once for each time that it was reported. */
  readonly reported: readonly string[];
  /** Set where the forge keeps reviews, which GitLab does not. */
  readonly reviews?: {
    readonly latestOutcome?: string;
    /** The stance in force, and the reviews that took it. */
    readonly standing: Stance;
    readonly standingIds: readonly number[];
  };
}

export interface Thread {
  readonly id: string;
  /** Its first comment. */
  readonly body: string;
  readonly isResolved: boolean;
}

export interface NewReview extends Placement {
  readonly pull: Pull;
  readonly stance: Stance;
  readonly headline: string;
  /** A digest of the commit and of what was concluded about it. */
  readonly outcome: string;
}

/** What the forge took of a review. */
export interface Posted {
  readonly stance: Stance;
  /** Why the stance is not the one that was asked for. */
  readonly complaint?: string;
  readonly inline: number;
  readonly listed: number;
}
