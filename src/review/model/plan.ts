// The calls that a review will make. A dry run and --show-prompt stop here.
import { chooseModel } from "../../providers/choose.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import { UserError } from "../../support/errors.ts";
import { groupDigits } from "../../support/text.ts";
import type { FilePatch } from "../diff/patch.ts";
import { type Skip, unreviewed } from "../diff/skip.ts";
import { splitPatches } from "../diff/split.ts";
import type { Prepared } from "../prepare.ts";
import { ReviewMemory } from "./memory.ts";
import { type Prompt, reviewPrompt } from "./prompt.ts";
import { BYTES_PER_TOKEN, promptTokens } from "./tokens.ts";

/** Less room for the diff than this leaves nothing worth reviewing. */
export const SMALLEST_PART_BYTES = 600;
/** A repair or a verification adds to the prompt, and a repair may take a longer reply. */
const SHARE_FOR_DIFF = 0.8;

export interface Part {
  readonly patches: readonly FilePatch[];
  readonly prompt: Prompt;
}

export interface Plan extends Prepared {
  readonly choice: ModelChoice;
  readonly memory: ReviewMemory;
  readonly parts: readonly Part[];
  readonly verifies: boolean;
}

export function planCalls(prepared: Prepared, provider = prepared.request.provider): Plan {
  const { request, config, brief } = prepared;
  const choice = chooseModel(config, request.repository.env, { provider, model: request.model });
  const { parts, unfit } = splitPatches(prepared.patches, partBytes(prepared, choice));
  const skipped: Skip[] = unfit.map(({ path }) => unreviewed(path, "a line is too long for the model"));
  return {
    ...prepared,
    patches: prepared.patches.filter((patch) => !unfit.includes(patch)),
    skipped: [...prepared.skipped, ...skipped],
    choice,
    memory: new ReviewMemory(prepared, choice),
    parts: parts.map((patches) => ({ patches, prompt: reviewPrompt(brief, patches, parts.length > 1) })),
    verifies: request.verify ?? config.review.verify,
  };
}

function partBytes(
  { brief, rulesFile }: Prepared,
  { provider, model, contextWindow, maxOutputTokens }: ModelChoice,
): number {
  const room = contextWindow - maxOutputTokens - promptTokens(reviewPrompt(brief, [], true));
  const bytes = Math.floor(room * SHARE_FOR_DIFF) * BYTES_PER_TOKEN;
  if (bytes >= SMALLEST_PART_BYTES) return bytes;
  throw new UserError(
    `The instructions leave no room for a diff in the ${groupDigits(contextWindow)} tokens of ${model}.`,
    {
      hint: `${rulesFile ? `Shorten ${rulesFile}, use` : "Use"} another model, or raise providers.${provider}.context_window.`,
    },
  );
}
