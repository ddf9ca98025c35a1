import type { Config } from "../config/config.ts";
import { loadSettings } from "../config/settings.ts";
import { parseDuration } from "../support/duration.ts";
import { UserError } from "../support/errors.ts";
import type { ReviewRequest } from "./request.ts";

/** Loads the config, and runs `work` with a request whose signal also aborts when the time is up. */
export async function withinDeadline<Result>(
  request: ReviewRequest,
  work: (request: ReviewRequest, config: Config) => Promise<Result>,
): Promise<Result> {
  const { repository } = request;
  repository.signal?.throwIfAborted();
  const { config, notices } = await loadSettings(repository);
  for (const notice of notices) request.onNotice?.(notice);

  const limit = request.timeoutMs ?? parseDuration(config.review.timeout) ?? 0;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(timedOut(limit)), limit);
  const signal = repository.signal ? AbortSignal.any([repository.signal, deadline.signal]) : deadline.signal;
  try {
    const result = await work({ ...request, repository: { ...repository, signal } }, config);
    signal.throwIfAborted();
    return result;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
  }
}

function timedOut(milliseconds: number): UserError {
  return new UserError(`The review timed out after ${milliseconds / 1000} s.`, {
    hint: "Allow more time with review.timeout (hooks.pre_push.timeout for a push), or --timeout on the command line. Finished parts are not paid for again.",
  });
}
