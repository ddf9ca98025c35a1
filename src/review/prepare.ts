// Everything about a review that is known before a model is chosen. From here on, all text is masked.
import type { Config } from "../config/config.ts";
import { readBaseline } from "../policy/baseline.ts";
import { printable } from "../support/text.ts";
import { collectPatches } from "./diff/collect.ts";
import type { Listing, Walk } from "./diff/scope.ts";
import { type Screened, screen } from "./diff/secrets.ts";
import type { Skip } from "./diff/skip.ts";
import type { Brief } from "./model/prompt.ts";
import { RULES_FILE, readRules } from "./model/rules-file.ts";
import { refuseIdleOptions } from "./model-choice.ts";
import type { ReviewRequest } from "./request.ts";

export interface Prepared extends Screened {
  readonly request: ReviewRequest;
  readonly config: Config;
  readonly brief: Brief;
  /** Undefined when the built-in rules apply. */
  readonly rulesFile: string | undefined;
  /** The fingerprints of accepted findings, and how many secrets in added lines are among them. */
  readonly baseline: ReadonlySet<string>;
  readonly baselined: number;
  readonly skipped: readonly Skip[];
  readonly walk: Walk | undefined;
}

export async function prepare(request: ReviewRequest, config: Config, listing: Listing): Promise<Prepared> {
  refuseIdleOptions(request, config);
  const { root } = request.repository;
  const rules = readRules(root);
  const usesBaseline = request.baseline ? request.baseline === "update" : config.review.baseline;
  const baseline = usesBaseline ? readBaseline(root) : new Set<string>();
  const { patches, skipped } = await collectPatches(request, listing);
  const screened = screen(patches, config.guard);
  const { mask } = screened;
  const secrets = screened.secrets.filter(({ fingerprint }) => !baseline.has(fingerprint));
  return {
    ...screened,
    secrets,
    baseline,
    baselined: screened.secrets.length - secrets.length,
    request,
    config,
    brief: {
      rules: rules.file ? printable(mask(rules.text, RULES_FILE)) : rules.text,
      lang: request.lang ?? config.output.lang,
    },
    rulesFile: rules.file,
    skipped: skipped.map((skip) => ({ ...skip, file: mask(skip.file) })),
    walk: listing.walk,
  };
}

export function stopsAtSecrets({ secrets, request, config }: Prepared): boolean {
  return secrets.length > 0 && config.guard.secret_scan && !request.allowSecrets;
}
