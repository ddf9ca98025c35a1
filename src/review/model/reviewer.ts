// The model that reviews a change, with all that stays the same from one call to the next.
import type { Mask } from "../../leaks/masker.ts";
import { connect } from "../../providers/connect.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import type { Run } from "../run.ts";
import { type Ask, createAsk } from "./ask.ts";
import { Explorer } from "./explore.ts";
import type { Plan } from "./plan.ts";
import type { Instructions } from "./prompt.ts";
import { openReplyCache, type ReplyCache } from "./reply-cache.ts";

export interface Reviewer extends Pick<Run, "signal" | "onProgress" | "onNotice"> {
  readonly choice: ModelChoice;
  readonly instructions: Instructions;
  /** Whether one more call tries to refute each finding. */
  readonly verifies: boolean;
  /** Set when the model may call tools. */
  readonly explorer: Explorer | undefined;
  readonly cache: ReplyCache;
  readonly ask: Ask;
  readonly mask: Mask;
}

export function createReviewer(run: Run, choice: ModelChoice, instructions: Instructions, plan: Plan): Reviewer {
  const { repository, config, request, signal, onProgress, onNotice } = run;
  const { mask } = run.masker;
  const verifies = request.verify ?? config.review.verify;
  const explores = plan.mode === "explore" && config.review.max_lookups > 0;
  const explorer = explores ? new Explorer(run, choice, plan.parts.length * (verifies ? 2 : 1)) : undefined;
  const replays = config.cache.enabled && request.cache === undefined;
  const cache = openReplyCache(repository, config, choice, { replays, write: run.writeToStore, explorer });
  const open = () => request.connect?.(choice) ?? connect(choice, config, repository.env);
  const ask = createAsk({ choice, config, cache, connect: open, explorer, mask, signal, onNotice });
  return { choice, instructions, verifies, explorer, cache, ask, mask, signal, onProgress, onNotice };
}
