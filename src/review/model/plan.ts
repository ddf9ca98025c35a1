// The calls that a review will make: the change divided into parts that fit the model, each with its prompt.
import type { ModelChoice } from "../../providers/provider.ts";
import { UserError } from "../../support/errors.ts";
import { groupDigits } from "../../support/text.ts";
import type { FilePatch } from "../diff/patch.ts";
import { renderDiff } from "../diff/render.ts";
import { type Split, splitPatches } from "../diff/split.ts";
import { BYTES_PER_TOKEN, type Instructions, type Prompt, promptTokens, reviewPrompt } from "./prompt.ts";

/** Less room for the diff than this leaves nothing worth reviewing. */
const SMALLEST_PART_BYTES = 600;
/** A repair or a verification adds to the prompt, and a repair may take a longer reply. */
const SHARE_FOR_DIFF = 0.8;

export interface Part {
  readonly patches: readonly FilePatch[];
  readonly prompt: Prompt;
}

export interface Plan extends Pick<Split, "unfit"> {
  readonly parts: readonly Part[];
}

export async function planParts(
  patches: readonly FilePatch[],
  instructions: Instructions,
  choice: ModelChoice,
): Promise<Plan> {
  const { parts, unfit } = splitPatches(patches, partBytes(instructions, choice));
  return { parts: parts.map((part) => toPart(part, instructions, parts.length > 1)), unfit };
}

/** For a part that the server finds too long after all. Undefined when it cannot be divided. */
export function halve({ patches }: Part, instructions: Instructions): Part[] | undefined {
  // A little over half, since files and hunks do not divide evenly.
  const bytes = 0.6 * Buffer.byteLength(renderDiff(patches));
  const { parts, unfit } = splitPatches(patches, bytes);
  if (bytes < SMALLEST_PART_BYTES || parts.length === 1 || unfit.length > 0) return undefined;
  return parts.map((part) => toPart(part, instructions, true));
}

function toPart(patches: readonly FilePatch[], instructions: Instructions, isOneOfSeveral: boolean): Part {
  return { patches, prompt: reviewPrompt(instructions, patches, isOneOfSeveral) };
}

function partBytes(
  instructions: Instructions,
  { provider, model, contextWindow, maxOutputTokens }: ModelChoice,
): number {
  const room = contextWindow - maxOutputTokens - promptTokens(reviewPrompt(instructions, [], true));
  const bytes = Math.floor(room * SHARE_FOR_DIFF) * BYTES_PER_TOKEN;
  if (bytes >= SMALLEST_PART_BYTES) return bytes;
  const { rulesFile } = instructions;
  throw new UserError(
    `The instructions leave no room for a diff in the ${groupDigits(contextWindow)} tokens of ${model}.`,
    {
      hint: `${rulesFile ? `Shorten ${rulesFile}, use` : "Use"} another model, or raise providers.${provider}.context_window.`,
    },
  );
}
