// The calls that a review will make: the change divided into parts that fit the model, each with its prompt.
// Context gives way to the diff: it shrinks to fit the model's window and the cost threshold.
import type { ContextMode } from "../../config/config.ts";
import type { ContextSent } from "../../findings/report.ts";
import type { ModelChoice } from "../../providers/provider.ts";
import { UserError } from "../../support/errors.ts";
import { groupDigits } from "../../support/text.ts";
import type { Background, Origin } from "../context/gather.ts";
import type { View } from "../context/view.ts";
import type { FilePatch } from "../diff/patch.ts";
import { renderDiff } from "../diff/render.ts";
import { type Split, splitPatches } from "../diff/split.ts";
import type { Run } from "../run.ts";
import { estimate } from "./cost.ts";
import { BYTES_PER_TOKEN, type Instructions, type Prompt, promptTokens, reviewPrompt } from "./prompt.ts";

/** Less room for the diff than this leaves nothing worth reviewing. */
const SMALLEST_PART_BYTES = 600;
/** A repair or a verification adds to the prompt, and a repair may take a longer reply. */
const USABLE_SHARE = 0.8;
/** A change that must be divided anyway leaves up to this share of each part to related code. */
const SHARE_FOR_RELATED = 0.3;
const SHARE_FOR_LOOKUPS = 1 / 3;
/** The shares of the background that are tried against the cost threshold. */
const CHEAPER = [0.75, 0.5, 0.25, 0.1, 0];
const NO_BACKGROUND: Background = { intent: "", related: "", files: [] };

export interface Part {
  readonly patches: readonly FilePatch[];
  readonly prompt: Prompt;
  readonly isOneOfSeveral: boolean;
  /** These two are absent when the prompt holds the diff alone. */
  readonly background?: Background;
  readonly view?: View;
}

export interface Plan extends Pick<Split, "unfit"> {
  readonly parts: readonly Part[];
  /** The mode that was asked for, or `diff` where nothing more would fit. */
  readonly mode: ContextMode;
}

export async function planParts(
  run: Run,
  origin: Origin,
  instructions: Instructions,
  choice: ModelChoice,
): Promise<Plan> {
  const mode = run.request.context ?? run.config.review.context;
  const plain = planDiffAlone(origin.change.patches, instructions, choice);
  if (plain.parts.length === 0) return { ...plain, mode };
  if (mode === "diff" && !origin.listing.alsoChanged?.length) return plain;

  const room = roomIn(choice, reviewPrompt(instructions, [], true, NO_BACKGROUND));
  const relatedBytes = run.config.review.context_tokens * BYTES_PER_TOKEN;
  const lookupBytes = mode === "explore" ? room * SHARE_FOR_LOOKUPS : 0;
  const split = splitLeaving(Math.min(relatedBytes, room * SHARE_FOR_RELATED) + lookupBytes, room, origin, plain);
  const window = `the ${groupDigits(choice.contextWindow)} tokens of ${choice.model}`;
  if (!split) {
    run.onNotice(`Only the diff is sent: nothing more fits in ${window}.`);
    return plain;
  }

  const { gatherContext } = await import("../context/gather.ts");
  const contexts = await gatherContext(run, origin, split.parts, { bytes: relatedBytes, isDiffAlone: mode === "diff" });
  const sized = contexts.map(({ patches, ...context }) => {
    const whole = context.within(Number.POSITIVE_INFINITY);
    return {
      patches,
      context,
      whole,
      wanted: bytesOf(whole),
      left: room - lookupBytes - Buffer.byteLength(renderDiff(patches)),
    };
  });
  const planAt = (share: number): Plan => {
    const parts = sized.map(({ patches, context: { view, within }, whole, wanted, left }) => {
      const background = share === 1 && wanted <= left ? whole : within(Math.min(wanted, left) * share);
      return toPart(instructions, { patches, isOneOfSeveral: sized.length > 1, background, view });
    });
    return { parts, unfit: split.unfit, mode };
  };

  const full = planAt(1);
  const cheaper = await cheaperPlan(run, choice, full, plain, planAt);
  if (cheaper) {
    const what = cheaper === plain ? "Only the diff is sent" : "Less related code is sent";
    run.onNotice(`${what}, to stay under cost.warn_threshold_usd.`);
  } else if (sized.some(({ wanted, left }) => wanted > Math.max(0, left))) {
    run.onNotice(`Less related code is sent, to fit in ${window}.`);
  }
  return cheaper ?? full;
}

/**
 * For a part that the server finds too long after all: the same without its related code, or else its two halves.
 * Undefined when it cannot be divided.
 */
export function shrink(part: Part, instructions: Instructions): Part[] | undefined {
  const { background } = part;
  if (background?.related)
    return [toPart(instructions, { ...part, background: { ...background, related: "", files: [] } })];
  // A little over half, since files and hunks do not divide evenly.
  const bytes = 0.6 * Buffer.byteLength(renderDiff(part.patches));
  const { parts, unfit } = splitPatches(part.patches, bytes);
  if (bytes < SMALLEST_PART_BYTES || parts.length === 1 || unfit.length > 0) return undefined;
  return parts.map((patches) => toPart(instructions, { ...part, patches, isOneOfSeveral: true }));
}

function planDiffAlone(patches: readonly FilePatch[], instructions: Instructions, choice: ModelChoice): Plan {
  const room = roomIn(choice, reviewPrompt(instructions, [], true));
  if (room < SMALLEST_PART_BYTES) throw noRoom(instructions, choice);
  const { parts, unfit } = splitPatches(patches, room);
  const isOneOfSeveral = parts.length > 1;
  return { parts: parts.map((part) => toPart(instructions, { patches: part, isOneOfSeveral })), unfit, mode: "diff" };
}

/** Undefined when the longer instructions alone would cost the review a file. */
function splitLeaving(reserve: number, room: number, { change }: Origin, plain: Plan): Split | undefined {
  if (room < SMALLEST_PART_BYTES) return undefined;
  const tight = splitPatches(change.patches, room);
  if (tight.unfit.length > plain.unfit.length) return undefined;
  // A change that fits in one call stays in one, since its own files are the best context for each other.
  return tight.parts.length === 1
    ? tight
    : splitPatches(change.patches, room, Math.max(room - reserve, SMALLEST_PART_BYTES));
}

/**
 * The fullest plan under the threshold, when `full` is above it and the diff alone is not. Stored replies are priced
 * too: otherwise a second run would afford more, send another prompt and pay again.
 */
async function cheaperPlan(
  { request, config }: Run,
  choice: ModelChoice,
  full: Plan,
  plain: Plan,
  planAt: (share: number) => Plan,
): Promise<Plan | undefined> {
  const isAffordable = async ({ parts }: Plan): Promise<boolean> => {
    const calls = (request.verify ?? config.review.verify) ? [...parts, ...parts] : parts;
    return ((await estimate(choice, config, calls)).usd ?? 0) <= config.cost.warn_threshold_usd;
  };
  if (request.ignoresCost || (await isAffordable(full)) || !(await isAffordable(plain))) return undefined;
  for (const share of CHEAPER) {
    const plan = planAt(share);
    if (await isAffordable(plan)) return plan;
  }
  return plain;
}

function toPart(instructions: Instructions, part: Omit<Part, "prompt">): Part {
  return { ...part, prompt: reviewPrompt(instructions, part.patches, part.isOneOfSeveral, part.background) };
}

/** The bytes that a prompt may hold beside those of `empty`. */
function roomIn({ contextWindow, maxOutputTokens }: ModelChoice, empty: Prompt): number {
  return Math.floor((contextWindow - maxOutputTokens - promptTokens(empty)) * USABLE_SHARE) * BYTES_PER_TOKEN;
}

/** What the parts hold beside the diff. */
export function contextOf(mode: ContextMode, parts: readonly Part[]): ContextSent {
  const bytes = parts.reduce((sum, { background }) => sum + bytesOf(background ?? NO_BACKGROUND), 0);
  return { mode, files: relatedFiles(parts).length, tokens: Math.ceil(bytes / BYTES_PER_TOKEN) };
}

export function relatedFiles(parts: readonly Part[]): string[] {
  return [...new Set(parts.flatMap(({ background }) => background?.files ?? []))];
}

function bytesOf({ intent, related }: Background): number {
  return Buffer.byteLength(intent) + Buffer.byteLength(related);
}

function noRoom({ rulesFile }: Instructions, { provider, model, contextWindow }: ModelChoice): UserError {
  return new UserError(
    `The instructions leave no room for a diff in the ${groupDigits(contextWindow)} tokens of ${model}.`,
    {
      hint: `${rulesFile ? `Shorten ${rulesFile}, use` : "Use"} another model, or raise providers.${provider}.context_window.`,
    },
  );
}
