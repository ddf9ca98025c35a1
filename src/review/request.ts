import type { Config, ContextMode } from "../config/config.ts";
import type { Settings } from "../config/resolve.ts";
import type { FileChange } from "../git/changes.ts";
import type { CommitFilter, PathFilter } from "../git/filters.ts";
import type { Repository } from "../git/repository.ts";
import type { ModelChoice, Provider } from "../providers/provider.ts";
import type { TestRunner } from "../rerun/rerun.ts";

/** What every caller hands to `review()`. Whatever is left out comes from the config. */
export interface ReviewRequest {
  /** Its `signal` cancels the review. */
  readonly repository: Repository;
  /** From `loadSettings`. */
  readonly settings: Settings;
  /** What is staged, by default. */
  readonly scope?: Scope;
  readonly paths?: PathFilter;
  /** Turns the review into a walk over the matching commits of the scope, or of HEAD. */
  readonly commits?: CommitFilter;

  readonly provider?: string;
  readonly model?: string;
  readonly lang?: string;
  readonly timeoutMs?: number;
  /** `refresh` asks the model again and stores the answer; `off` neither reads nor writes the store. */
  readonly cache?: "refresh" | "off";
  readonly verify?: boolean;
  readonly context?: ContextMode;
  /** What the user says the change is for. The messages of the scope's commits are added to it. */
  readonly intent?: string;
  /** A pull request's title and text. Unlike `intent`, it is passed over when the diff is sent alone. */
  readonly description?: string;
  readonly flaky?: boolean;
  readonly baseline?: "ignore" | "update";
  /** Goes on past a secret in added lines. It is masked all the same. */
  readonly allowSecrets?: boolean;

  /** A reply to the prompts of `showPrompts`, as `{id, findings}`. It takes the place of the model. */
  readonly reply?: string;
  /** Makes each prompt fit in this many tokens, for a reviewer that cannot take all that the model could. */
  readonly promptTokens?: number;

  /** The cost threshold will not stop this review, so no related code is given up for it. */
  readonly ignoresCost?: boolean;
  /** Asked when the estimate is above the threshold. Without it, such a review stops. */
  readonly approveCost?: (question: string) => Promise<boolean>;
  /** What the review is doing now, in a few words. */
  readonly onProgress?: (activity: string) => void;
  /** A decision made for the user that the report does not show. */
  readonly onNotice?: (message: string) => void;
  /** Opens the model in place of the configured provider, to record or replay its replies. */
  readonly connect?: (choice: ModelChoice) => Promise<Provider>;
  /** Runs repository code, so only the plain review command passes one. */
  readonly testRunner?: (repository: Repository, config: Config) => Promise<TestRunner | undefined>;
}

export type Scope =
  | { readonly kind: "staged" }
  | { readonly kind: "unstaged" }
  /** Arguments of `git diff`. Only options that choose what is compared are accepted. */
  | { readonly kind: "diff"; readonly args: readonly string[] }
  /** Changes whose blobs are in the repository. */
  | {
      readonly kind: "changes";
      readonly changes: readonly FileChange[];
      /** The commit that they lead to, and the commits that made them. */
      readonly tip?: string;
      readonly commits?: readonly string[];
      /** The rest of the same change, which has been reviewed already. */
      readonly alsoChanged?: readonly FileChange[];
    }
  /** Changes made elsewhere, such as in a pull request. No object has to be in the repository. */
  | { readonly kind: "patches"; readonly patches: readonly SuppliedPatch[] };

export interface SuppliedPatch {
  readonly path: string;
  readonly oldPath?: string;
  readonly status: "added" | "modified" | "deleted";
  /** The file's hunks in unified format. Without them, they are computed from `before` and `after`. */
  readonly diff?: string;
  /** The whole file. It lets masking, ignore comments and the flaky-test check see beyond the hunks. */
  readonly before?: string;
  readonly after?: string;
}
