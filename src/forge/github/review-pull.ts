// Reviews a pull request. Whether the result is posted is not known here, so it cannot change what is reviewed.
import type { Config } from "../../config/config.ts";
import { loadIgnoreRules } from "../../config/ignore-file.ts";
import { loadSettings, type Settings } from "../../config/resolve.ts";
import type { Finding } from "../../findings/finding.ts";
import { buildReport, type Report } from "../../findings/report.ts";
import type { PathFilter } from "../../git/filters.ts";
import { pathMatcher } from "../../git/path-filter.ts";
import { findRepository, type Repository } from "../../git/repository.ts";
import type { GitContext } from "../../git/run.ts";
import { createMasker } from "../../leaks/masker.ts";
import { createScanner } from "../../leaks/scanner.ts";
import { loadExceptions } from "../../policy/exceptions.ts";
import { readChange } from "../../review/diff/read-change.ts";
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
  readonly request: (repository: Repository, settings: Settings) => ReviewRequest;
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
    const settings = await loadBaseSettings(repository, snapshot.pull);
    const { config } = settings;
    const whyIgnored = loadIgnoreRules(settings.project);
    // An ignored file is only searched for secrets, for which its diff will do.
    const toRead = wanted.filter(({ path, diff }) => !whyIgnored(path) || (!diff && whyIgnored(path) !== "binary"));
    options.onProgress(`Reading ${plural(toRead.length, "file")} of ${api.label}`);
    const contents = await readContents(api, clone, toRead.flatMap(blobsNeeded));
    const patches = wanted.map((change) => toPatch(change, contents));

    const scope = { kind: "patches", patches } as const;
    // A baseline is personal, and others read this review.
    const { report, kind } = await review({
      ...options.request(repository, settings),
      scope,
      paths: {},
      baseline: "ignore",
    });
    const screened = await secretsIn(repository, config, patches);
    return {
      ...{ ...snapshot, config, isStopped: kind === "stopped" },
      secrets: screened.secrets,
      report: completed(report, screened, snapshot.unlisted),
      filtered: snapshot.changes.length - wanted.length,
      opaque: patches.filter(({ path, after }) => !whyIgnored(path) && after?.includes("\0")).length,
    };
  });
}

/** A fault names a file that may look fine in the user's checkout. */
async function loadBaseSettings(repository: Repository, { base }: Pull): Promise<Settings> {
  try {
    return await loadSettings(repository);
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    const origin = `The project's config is read from the pull request's base, commit ${base.sha.slice(0, 10)}.`;
    throw new UserError(cause.message, { hint: [cause.hint, origin].filter(Boolean).join("\n"), cause });
  }
}

/** A review says nothing of the secrets in files that it ignores, or that it was told to go past. */
async function secretsIn(repository: Repository, config: Config, supplied: readonly SuppliedPatch[]): Promise<Secrets> {
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const everything = { isWanted: () => true, whyIgnored: () => undefined };
  const change = await readChange(
    { repository, scanner, masker: createMasker(scanner) },
    { changes: [], supplied },
    everything,
  );
  const exceptions = await loadExceptions(repository, config, { baseline: false });
  const { standing, excused } = exceptions.apply(change.secrets, (secret) => secret);
  return { secrets: standing.map(({ finding }) => finding), excused: excused.length };
}

interface Secrets {
  readonly secrets: readonly Finding[];
  readonly excused: number;
}

function completed({ findings, meta, content }: Report, { secrets, excused }: Secrets, unlisted: number): Report {
  const known = new Set(findings.map(({ fingerprint }) => fingerprint));
  const all = [...findings, ...secrets.filter(({ fingerprint }) => !known.has(fingerprint))];
  // Both counts hold the excused secrets of the files that were reviewed.
  const suppressed = Math.max(meta.suppressed ?? 0, excused);
  return buildReport(all, { ...meta, suppressed, truncated: meta.truncated || unlisted > 0 }, content);
}
