// One run of a review: the request under its deadline, and with every message that leaves it masked.
import type { Config } from "../config/config.ts";
import type { ProjectFiles } from "../config/project-files.ts";
import type { Repository } from "../git/repository.ts";
import { createMasker, type Mask, type Masker } from "../leaks/masker.ts";
import { createScanner, type Scanner } from "../leaks/scanner.ts";
import { parseDuration } from "../support/duration.ts";
import { errorCode, errorMessage, isUserError, UserError } from "../support/errors.ts";
import type { WriteToStore } from "./model/reply-cache.ts";
import type { ReviewRequest } from "./request.ts";

export interface Run {
  readonly request: ReviewRequest;
  /** It carries `signal`. */
  readonly repository: Repository;
  readonly config: Config;
  readonly project: ProjectFiles;
  /** Aborts when the caller cancels, or at `endsAt`. */
  readonly signal: AbortSignal;
  readonly endsAt: number;
  readonly scanner: Scanner;
  /** Knows the secrets of all that this run has read so far. */
  readonly masker: Masker;
  readonly writeToStore: WriteToStore;
  readonly onProgress: (activity: string) => void;
  readonly onNotice: (message: string) => void;
}

export async function withRun<Result>(request: ReviewRequest, work: (run: Run) => Promise<Result>): Promise<Result> {
  const { repository, settings } = request;
  const { config, project } = settings;
  repository.signal?.throwIfAborted();
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const masker = createMasker(scanner);
  const onProgress = (activity: string): void => request.onProgress?.(masker.mask(activity));
  const onNotice = (message: string): void => request.onNotice?.(masker.mask(message));
  const writeToStore = config.cache.enabled && request.cache !== "off" ? tolerantWriter(onNotice) : () => {};
  settings.notices.forEach(onNotice);

  const limit = request.timeoutMs ?? parseDuration(config.review.timeout) ?? 0;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(timedOut(limit)), limit);
  const signal = repository.signal ? AbortSignal.any([repository.signal, deadline.signal]) : deadline.signal;
  try {
    const result = await work({
      ...{ request, config, project, scanner, masker, writeToStore, onProgress, onNotice, signal },
      repository: { ...repository, signal },
      endsAt: Date.now() + limit,
    });
    signal.throwIfAborted();
    return result;
  } catch (error) {
    throw signal.aborted ? signal.reason : maskError(error, masker.mask);
  } finally {
    clearTimeout(timer);
  }
}

/** A full or read-only disk must not cost the user a result that has been paid for. */
function tolerantWriter(onNotice: Run["onNotice"]): WriteToStore {
  let hasFailed = false;
  return (write) => {
    try {
      if (!hasFailed) write();
    } catch (error) {
      if (!errorCode(error)) throw error;
      hasFailed = true;
      onNotice(`This review could not be stored, so the hooks will not enforce it: ${errorMessage(error)}`);
    }
  };
}

/** Whoever prints an error masks what looks like a secret. Only this run knows the values that do not. */
function maskError(error: unknown, mask: Mask): unknown {
  if (!(error instanceof Error)) return error;
  // Defined, not assigned: some errors of the runtime have a message that cannot be set.
  Object.defineProperty(error, "message", { value: mask(error.message), writable: true });
  return Object.assign(
    error,
    { stack: mask(error.stack ?? "") },
    isUserError(error) && error.hint && { hint: mask(error.hint) },
  );
}

function timedOut(milliseconds: number): UserError {
  return new UserError(`The review timed out after ${milliseconds / 1000} s.`, {
    hint: "Allow more time with review.timeout (hooks.pre_push.timeout for a push), or --timeout on the command line. Finished parts are not paid for again.",
  });
}
