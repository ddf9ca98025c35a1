// The tools. Each builds its request field by field, so none can allow secrets, change the baseline or run tests.
import type * as z from "zod";
import { audit } from "../audit/audit.ts";
import { loadSettings } from "../config/resolve.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { type Outcome, outcomeOf } from "../findings/outcome.ts";
import { guardOutcome, guardStored } from "../guard/guard.ts";
import { loadHookPolicy, loadPolicy } from "../policy/load.ts";
import { NoProviderError } from "../providers/choose.ts";
import { showPrompts } from "../review/preview.ts";
import type { ReviewRequest } from "../review/request.ts";
import { review } from "../review/review.ts";
import { UserError } from "../support/errors.ts";
import { asManyAsFit, guardAnswer, RESULT_BYTES, type ReportOptions, reportAnswer, withUnreviewed } from "./answers.ts";
import {
  type ChangeArguments,
  commitFilterOf,
  type guardArguments,
  type leaksArguments,
  pathFilterOf,
  refuseTogether,
  type requestArguments,
  type reviewArguments,
  scopeOf,
  type submitArguments,
} from "./arguments.ts";
import type { Answer, Call } from "./call.ts";

/** A prompt of this size fits in one result. */
const PROMPT_TOKENS = 17_000;

const REVIEW_IT_YOURSELF = "To review it yourself, call review_request and then review_submit.";

export async function reviewTool(args: z.infer<typeof reviewArguments>, call: Call): Promise<Answer> {
  const request = await requestOf(args, call);
  const outcome = await review(request).catch(offerOwnReview);
  return withUnreviewed(await reviewAnswer(outcome, args, request), unreadFiles(outcome, args), REVIEW_IT_YOURSELF);
}

export async function requestTool(
  { offset = 0, ...change }: z.infer<typeof requestArguments>,
  call: Call,
): Promise<Answer> {
  const { id, prompts, stopsAtSecret } = await showPrompts({
    ...(await requestOf(change, call)),
    promptTokens: PROMPT_TOKENS,
  });
  if (stopsAtSecret) {
    throw new UserError("NOT REVIEWED: the added lines hold a secret.", {
      hint: "Call leaks to see where, and remove it.",
    });
  }
  const page = asManyAsFit(prompts.slice(offset), RESULT_BYTES);
  const next = offset + page.length < prompts.length ? offset + page.length : undefined;
  const task = `Review the change as each prompt says. Then call review_submit once, with id ${id}, all your findings and the same scope arguments.`;
  return {
    verdict: "incomplete",
    summary: prompts.length === 0 ? "There is nothing to review in this scope." : task,
    details: page.flatMap(({ system, user }) => [system, user]).join("\n\n"),
    notices:
      next === undefined
        ? []
        : [`The change has ${prompts.length} parts. For the rest, call again with offset ${next}.`],
    data: { id, prompts: page, next_offset: next },
    isError: false,
  };
}

export async function submitTool(
  { id, findings, ...args }: z.infer<typeof submitArguments>,
  call: Call,
): Promise<Answer> {
  const request = { ...(await requestOf(args, call)), promptTokens: PROMPT_TOKENS };
  return reviewAnswer(await review({ ...request, reply: JSON.stringify({ id, findings }) }), args, request);
}

export async function leaksTool(args: z.infer<typeof leaksArguments>, call: Call): Promise<Answer> {
  const { staged, range, no_history, no_worktree, no_ignore } = args;
  const commits = commitFilterOf(args);
  const ofHistory = { range, no_worktree, "a commit filter": commits };
  refuseTogether({ staged }, { ...ofHistory, no_history });
  refuseTogether({ no_history }, ofHistory);

  const { repository, onProgress } = call;
  const { report, notices } = await audit(repository, await loadOfflineConfig(repository), {
    ...{ staged, commits, onProgress },
    revisions: range,
    history: !no_history,
    worktree: !no_worktree,
    ignore: !no_ignore,
    paths: pathFilterOf(args),
  });
  notices.forEach(call.onNotice);
  return reportAnswer(outcomeOf(report), { ...args, fail_on: args.fail_on ?? "low" });
}

export async function guardTool(
  { cached, offset, ...change }: z.infer<typeof guardArguments>,
  call: Call,
): Promise<Answer> {
  refuseTogether({ cached }, { ...change, staged: false });
  const { repository } = call;
  const policy = await loadPolicy(repository);
  if (cached) {
    const stored = await guardStored(repository, await loadOfflineConfig(repository), policy);
    return withUnreviewed(guardAnswer(stored, offset), stored.uncovered ?? 0, "Call review to have it reviewed.");
  }
  const outcome = await review(await requestOf(change, call)).catch(offerOwnReview);
  return withUnreviewed(
    guardAnswer(guardOutcome(outcome, policy), offset),
    unreadFiles(outcome, change),
    REVIEW_IT_YOURSELF,
  );
}

async function requestOf(args: ChangeArguments, { repository, onProgress, onNotice }: Call): Promise<ReviewRequest> {
  return {
    ...{ repository, onProgress, onNotice },
    settings: await loadSettings(repository),
    scope: scopeOf(args),
    paths: pathFilterOf(args),
    commits: commitFilterOf(args),
    provider: args.provider,
    model: args.model || undefined,
    context: args.context,
    intent: args.intent || undefined,
    flaky: args.no_flaky ? false : undefined,
  };
}

/** With no `fail_on`, the verdict is the one that the hooks will give. */
async function reviewAnswer(
  outcome: Outcome,
  options: ReportOptions,
  { repository, settings }: ReviewRequest,
): Promise<Answer> {
  const byPolicy = options.fail_on
    ? undefined
    : guardOutcome(outcome, await loadHookPolicy(repository, settings.config));
  return reportAnswer(outcome, { ...options, byPolicy });
}

function offerOwnReview(error: unknown): never {
  if (!(error instanceof NoProviderError)) throw error;
  throw new UserError(error.message, { hint: `${REVIEW_IT_YOURSELF}\n${error.hint}` });
}

/** The files that no model read because the config names none. A caller that asked for none knows it. */
function unreadFiles({ report: { meta } }: Outcome, { provider }: ChangeArguments): number {
  return meta.provider === "none" && provider !== "none" ? (meta.coverage?.files ?? 0) : 0;
}
