// Repeats the latest review without reading, masking or comparing a file, while all that went into it is the same.
// Any other stored review is replayed by its prompt, further down the pipeline. See adr/0027.
import path from "node:path";
import type { Config } from "../config/config.ts";
import { IGNORE_FILE } from "../config/ignore-file.ts";
import { BASELINE } from "../config/locations.ts";
import { buildReport, NO_USAGE, type Report } from "../findings/report.ts";
import { chooseModel } from "../providers/choose.ts";
import { digestOf, readEntry, type StorePlace, writeEntry } from "../store/entry-files.ts";
import { readFileReview } from "../store/file-reviews.ts";
import { readReply, replyKey } from "../store/replies.ts";
import { errorCode } from "../support/errors.ts";
import { readOptionalFile } from "../support/files.ts";
import { VERSION } from "../support/version.ts";
import type { Listing } from "./diff/scope.ts";
import { readRules } from "./model/rules-file.ts";
import { isOffline, lacksProvider } from "./model-choice.ts";
import type { ReviewRequest } from "./request.ts";

/** The entries of the store that a review rests on. If one expires, goes or is replaced, the short cut is closed. */
export interface Trace {
  readonly answers: readonly { readonly key: string; readonly digest: string }[];
  readonly files: readonly { readonly path: string; readonly blob: string; readonly digest: string }[];
}

interface Latest extends Trace {
  readonly inputs: string;
  readonly report: Report;
}

const LARGEST_FILE_MIB = 64;

/** A hash of everything that the report depends on, or undefined for a review that has to run in full. */
export function inputsOf(request: ReviewRequest, config: Config, listing: Listing): string | undefined {
  // The listing stands for the scope. The timeout and whether to replay do not shape the report.
  const { repository, scope, cache, timeoutMs, ...options } = request;
  const usesModel = !isOffline(request, config) && !lacksProvider(request, config);
  if (!usesModel || !config.cache.enabled || cache === "off" || request.baseline === "update") return undefined;

  const { root, prefix, env } = repository;
  const files = [IGNORE_FILE, BASELINE].map((file) => readOptionalFile(path.join(root, file), LARGEST_FILE_MIB));
  const rest = [VERSION, root, prefix, options, config, chooseModel(config, env, request), readRules(root), listing];
  return replyKey(JSON.stringify(rest), ...files.map((bytes) => bytes?.toString("latin1") ?? ""));
}

export function replayLatest({ repository, cache }: ReviewRequest, config: Config, inputs: string): Report | undefined {
  const latest = cache === "refresh" ? undefined : readEntry<Latest>(repository, "latest", "review");
  if (latest?.inputs !== inputs || !isIntact(repository, latest, config)) return undefined;

  // What the original call took is not this run's.
  const { cost_usd, saved_usd = 0, cost_unknown, retry_count, timestamp, ...meta } = latest.report.meta;
  return buildReport(latest.report.findings, {
    ...meta,
    usage: NO_USAGE,
    cached: true,
    saved_usd: saved_usd + cost_usd,
  });
}

function isIntact(place: StorePlace, { answers, files }: Trace, config: Config): boolean {
  try {
    return (
      answers.every(({ key, digest }) => digestOf(readReply(place, key, config.cache)) === digest) &&
      files.every(({ path, blob, digest }) => digestOf(readFileReview(place, path, blob)?.findings) === digest)
    );
  } catch {
    return false; // The long way reports a store that is out of reach.
  }
}

export function keepLatest({ repository }: ReviewRequest, inputs: string, report: Report, trace: Trace): void {
  const latest: Latest = { inputs, report, ...trace };
  try {
    writeEntry(repository, "latest", "review", latest);
  } catch (error) {
    // A full disk only makes the next replay slower.
    if (!errorCode(error)) throw error;
  }
}
