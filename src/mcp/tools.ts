// The tools. Each builds its request field by field, so none can allow secrets, change the baseline or run tests.
import type * as z from "zod";
import { audit } from "../audit/audit.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { type Report, whyIncomplete } from "../findings/report.ts";
import { type FailOn, failsOn, type Severity } from "../findings/severity.ts";
import { guardReview, guardStored, verdictWithFindings } from "../guard/guard.ts";
import { loadPolicy } from "../policy/load.ts";
import { viewOfJudgement } from "../report/judgement.ts";
import { plainStyle } from "../report/style.ts";
import { renderTerminal } from "../report/terminal.ts";
import { viewOf } from "../report/view.ts";
import { SecretsInChange } from "../review/errors.ts";
import type { ReviewRequest } from "../review/request.ts";
import { review } from "../review/review.ts";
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
  try {
    return reportAnswer(await review(requestOf(args, call)), args.fail_on ?? "none", args.min_severity);
  } catch (error) {
    if (!(error instanceof SecretsInChange)) throw error;
    const answer = reportAnswer(error.report, "none", args.min_severity);
    const summary = `NOT REVIEWED: the added lines hold a secret, so nothing was sent. Remove it. ${answer.summary}`;
    return { ...answer, summary, isIncomplete: true };
  }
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
  return reportAnswer(report, args.fail_on ?? "low", args.min_severity);
}

export async function guardTool({ cached, ...change }: z.infer<typeof guardArguments>, call: Call): Promise<Answer> {
  refuseTogether({ cached }, { ...change, staged: false });
  const { repository } = call;
  const policy = await loadPolicy(repository);
  const guarded = cached
    ? await guardStored(repository, await loadOfflineConfig(repository), policy)
    : await guardReview(requestOf(change, call), policy);
  const view = viewOfJudgement(guarded.judgement, guarded.notes);
  return {
    summary: [view.headline, ...(cached ? guarded.notes : [])].join(" "),
    details: renderTerminal(view, plainStyle()),
    data: verdictWithFindings(guarded),
  };
}

function requestOf(args: ChangeArguments, { repository, onProgress, onNotice }: Call): ReviewRequest {
  return {
    ...{ repository, onProgress, onNotice },
    scope: scopeOf(args),
    paths: pathFilterOf(args),
    commits: commitFilterOf(args),
    provider: args.provider,
    model: args.model || undefined,
    flaky: args.no_flaky ? false : undefined,
  };
}

function reportAnswer(report: Report, failOn: FailOn, minSeverity: Severity | undefined): Answer {
  const view = viewOf(report, { minSeverity });
  const gap = whyIncomplete(report);
  const verdict = failsOn(report.findings, failOn) ? "FAILED" : gap ? "No verdict" : "Passed";
  const sentences = [
    gap && `INCOMPLETE: ${gap.cause}.`,
    view.headline,
    !gap && (report.meta.truncated || report.meta.walk_truncated) && "Part of the scope was not covered.",
    report.meta.provider === "none" && "No model was asked.",
    failOn !== "none" && `${verdict} under fail_on=${failOn}.`,
  ];
  return {
    summary: sentences.filter(Boolean).join(" "),
    details: [renderTerminal(view, plainStyle()), ...(gap ? [gap.hint] : [])].join("\n"),
    data: report,
    isIncomplete: gap !== undefined,
  };
}
