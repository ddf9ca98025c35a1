// The model that reviews a change, with all that stays the same from one call to the next.
import type { Mask } from "../../leaks/masker.ts";
import { connect } from "../../providers/connect.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import type { Run } from "../run.ts";
import { type Ask, createAsk } from "./ask.ts";
import type { Instructions } from "./prompt.ts";
import { openReplyCache, type ReplyCache } from "./reply-cache.ts";

export interface Reviewer extends Pick<Run, "signal" | "onProgress" | "onNotice"> {
  readonly choice: ModelChoice;
  readonly instructions: Instructions;
  /** Whether one more call tries to refute each finding. */
  readonly verifies: boolean;
  readonly cache: ReplyCache;
  readonly ask: Ask;
  readonly mask: Mask;
}

export function createReviewer(run: Run, choice: ModelChoice, instructions: Instructions): Reviewer {
  const { repository, config, request, signal, onProgress, onNotice } = run;
  const { mask } = run.masker;
  const replays = config.cache.enabled && request.cache === undefined;
  const cache = openReplyCache(repository, config, choice, { replays, write: run.writeToStore });
  const open = () => request.connect?.(choice) ?? connect(choice, config, repository.env);
  const ask = createAsk({ choice, config, cache, connect: open, mask, signal, onNotice });
  const verifies = request.verify ?? config.review.verify;
  return { choice, instructions, verifies, cache, ask, mask, signal, onProgress, onNotice };
}
