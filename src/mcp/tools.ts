// The tools. Each builds its request field by field, so none can allow secrets, change the baseline or run tests.
import type * as z from "zod";
import { audit } from "../audit/audit.ts";
import { loadSettings } from "../config/resolve.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { type Outcome, outcomeOf } from "../findings/outcome.ts";
import { type FailOn, failsOn, type Severity } from "../findings/severity.ts";
import { guardOutcome, guardStored, resultWithFindings } from "../guard/guard.ts";
import { loadPolicy } from "../policy/load.ts";
import { type Verdict, verdictOf } from "../policy/verdict.ts";
import { viewOfJudgement } from "../report/judgement.ts";
import { plainStyle } from "../report/style.ts";
import { renderTerminal } from "../report/terminal.ts";
import { viewOf } from "../report/view.ts";
import type { ReviewRequest } from "../review/request.ts";
import { review } from "../review/review.ts";
import { UserError } from "../support/errors.ts";
import {
  type ChangeArguments,
  commitFilterOf,
  type guardArguments,
  type leaksArguments,
  pathFilterOf,
  refuseTogether,
  type reviewArguments,
  scopeOf,
} from "./arguments.ts";
import type { Answer, Call } from "./call.ts";

export async function reviewTool(args: z.infer<typeof reviewArguments>, call: Call): Promise<Answer> {
  return reportAnswer(await review(await requestOf(args, call)), args.fail_on ?? "none", args.min_severity);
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
  return reportAnswer(outcomeOf(report), args.fail_on ?? "low", args.min_severity);
}

export async function guardTool({ cached, ...change }: z.infer<typeof guardArguments>, call: Call): Promise<Answer> {
  refuseTogether({ cached }, { ...change, staged: false });
  const { repository } = call;
  const policy = await loadPolicy(repository);
  const guarded = cached
    ? await guardStored(repository, await loadOfflineConfig(repository), policy)
    : guardOutcome(await review(await requestOf(change, call)), policy);
  const { verdict, outcome } = guarded;
  if (verdict === "incomplete" && outcome.kind === "partial") {
    throw new UserError(`There is no verdict, since ${outcome.cause}.`, { hint: outcome.hint });
  }
  const view = viewOfJudgement(guarded.judgement, guarded.notes);
  return {
    summary: [view.headline, ...(cached ? guarded.notes : [])].join(" "),
    details: renderTerminal(view, plainStyle()),
    data: resultWithFindings(guarded),
  };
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
    flaky: args.no_flaky ? false : undefined,
  };
}

const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  passed: "Passed",
  blocked: "FAILED",
  incomplete: "No verdict",
};

function reportAnswer(outcome: Outcome, failOn: FailOn, minSeverity: Severity | undefined): Answer {
  const { report } = outcome;
  const view = viewOf(report, { minSeverity });
  const verdict = verdictOf(outcome, failsOn(report.findings, failOn));
  const sentences = [
    outcome.kind === "stopped" && "NOT REVIEWED: the added lines hold a secret, so nothing was sent. Remove it.",
    outcome.kind === "partial" && `INCOMPLETE: ${outcome.cause}.`,
    view.headline,
    outcome.kind !== "partial" &&
      (report.meta.truncated || report.meta.walk_truncated) &&
      "Part of the scope was not covered.",
    report.meta.provider === "none" && "No model was asked.",
    failOn !== "none" && `${VERDICT_WORDS[verdict]} under fail_on=${failOn}.`,
  ];
  return {
    summary: sentences.filter(Boolean).join(" "),
    details: [renderTerminal(view, plainStyle()), ...(outcome.kind === "partial" ? [outcome.hint] : [])].join("\n"),
    data: report,
    isIncomplete: outcome.kind !== "complete",
  };
}
