// Reviews a pull request. Whether the result is posted is not known here, so it cannot change what is reviewed.
import type { Config } from "../../config/config.ts";
import { loadIgnoreRules } from "../../config/ignore-file.ts";
import { loadOfflineConfig } from "../../config/settings.ts";
import type { Finding } from "../../findings/finding.ts";
import { buildReport, type Report } from "../../findings/report.ts";
import type { PathFilter } from "../../git/filters.ts";
import { pathMatcher } from "../../git/path-filter.ts";
import { findRepository, type Repository } from "../../git/repository.ts";
import type { GitContext } from "../../git/run.ts";
import type { FilePatch } from "../../review/diff/patch.ts";
import { readSuppliedPatch } from "../../review/diff/read-patches.ts";
import { type Screened, screen } from "../../review/diff/secrets.ts";
import { isSkip } from "../../review/diff/skip.ts";
import { SecretsInChange } from "../../review/errors.ts";
import type { ReviewRequest, SuppliedPatch } from "../../review/request.ts";
import { review } from "../../review/review.ts";
import { isUserError, UserError } from "../../support/errors.ts";
import { plural } from "../../support/text.ts";
import type { Pull, PullApi } from "./api.ts";
import { underBaseSettings } from "./base-settings.ts";
import { readSnapshot, type Snapshot } from "./changes.ts";
import { readContents } from "./contents.ts";
import { blobsNeeded, toPatch } from "./patches.ts";

export interface PullOptions {
  readonly paths: PathFilter;
  /** The model, and the caller's callbacks. The scope, the filters and the baseline are set here. */
  readonly request: (repository: Repository) => ReviewRequest;
  readonly onProgress: (activity: string) => void;
}

export interface PullReview extends Snapshot {
  readonly report: Report;
  readonly config: Config;
  /** Every secret in an added line, in ignored files too. The report has them among its findings. */
  readonly secrets: readonly Finding[];
  /** A secret stopped the review before a model saw anything. */
  readonly isStopped: boolean;
  /** How many files the path filters left out. */
  readonly filtered: number;
  /** How many files went unread for a NUL byte, although nothing in their names says that they are binary. */
  readonly opaque: number;
}

export async function reviewPull(context: GitContext, api: PullApi, options: PullOptions): Promise<PullReview> {
  const clone = await findRepository(context);
  const isWanted = pathMatcher(options.paths, clone);
  options.onProgress(`Reading ${api.label}`);
  const snapshot = await readSnapshot(api);
  const wanted = snapshot.changes.filter(({ path }) => isWanted(path));

  return underBaseSettings(context, { api, clone, commit: snapshot.pull.base.sha }, async (repository) => {
    const config = await loadBaseConfig(repository, snapshot.pull);
    const whyIgnored = loadIgnoreRules(repository.root);
    // An ignored file is only searched for secrets, for which its diff will do.
    const toRead = wanted.filter(({ path, diff }) => !whyIgnored(path) || (!diff && whyIgnored(path) !== "binary"));
    options.onProgress(`Reading ${plural(toRead.length, "file")} of ${api.label}`);
    const contents = await readContents(api, clone, toRead.flatMap(blobsNeeded));
    const patches = wanted.map((change) => toPatch(change, contents));

    const scope = { kind: "patches", patches } as const;
    // A baseline is personal, and others read this review.
    const { report, isStopped } = await untilSecret({
      ...options.request(repository),
      scope,
      paths: {},
      baseline: "ignore",
    });
    const screened = screenAll(patches, config);
    return {
      ...{ ...snapshot, config, isStopped },
      secrets: screened.secrets,
      report: completed(report, screened, snapshot.unlisted),
      filtered: snapshot.changes.length - wanted.length,
      opaque: patches.filter(({ path, after }) => !whyIgnored(path) && after?.includes("\0")).length,
    };
  });
}

/** A fault names a file that may look fine in the user's checkout. */
async function loadBaseConfig(repository: Repository, { base }: Pull): Promise<Config> {
  try {
    return await loadOfflineConfig(repository);
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    const origin = `The project's config is read from the pull request's base, commit ${base.sha.slice(0, 10)}.`;
    throw new UserError(cause.message, { hint: [cause.hint, origin].filter(Boolean).join("\n"), cause });
  }
}

async function untilSecret(request: ReviewRequest): Promise<{ report: Report; isStopped: boolean }> {
  try {
    return { report: await review(request), isStopped: false };
  } catch (error) {
    if (error instanceof SecretsInChange) return { report: error.report, isStopped: true };
    throw error;
  }
}

/** A review says nothing of the secrets in files that it ignores, or that it was told to go past. */
function screenAll(patches: readonly SuppliedPatch[], config: Config): Screened {
  const read = patches.map(readSuppliedPatch).filter((item): item is FilePatch => !isSkip(item));
  return screen(read, config.guard);
}

function completed({ findings, meta, content }: Report, { secrets, excused }: Screened, unlisted: number): Report {
  const known = new Set(findings.map(({ fingerprint }) => fingerprint));
  const all = [...findings, ...secrets.filter(({ fingerprint }) => !known.has(fingerprint))];
  // Both counts hold the excused secrets of the files that were reviewed.
  const suppressed = Math.max(meta.suppressed ?? 0, excused);
  return buildReport(all, { ...meta, suppressed, truncated: meta.truncated || unlisted > 0 }, content);
}
