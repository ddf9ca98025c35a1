// The first steps of a review, which need no model. A dry run and --show-prompt take the same ones.
import { listAddedExceptions } from "../audit/list-exceptions.ts";
import { loadIgnoreRules } from "../config/ignore-file.ts";
import type { WrittenException } from "../findings/excused.ts";
import type { ContextSent } from "../findings/report.ts";
import { pathMatcher } from "../git/path-filter.ts";
import { type Exceptions, loadExceptions, type Sorted, type Subject } from "../policy/exceptions.ts";
import { chooseModel, providerInUse } from "../providers/choose.ts";
import { UserError } from "../support/errors.ts";
import { printable } from "../support/text.ts";
import type { Origin } from "./context/gather.ts";
import { type Change, readChange } from "./diff/read-change.ts";
import { listChanges } from "./diff/scope.ts";
import { unreviewed } from "./diff/skip.ts";
import { contextOf, type Part, planParts } from "./model/plan.ts";
import type { Instructions } from "./model/prompt.ts";
import { createReviewer, type Reviewer } from "./model/reviewer.ts";
import { RULES_FILE, readRules } from "./rules-file.ts";
import type { Run } from "./run.ts";

/** Gives a prompt its size, and a dry run its price, while no provider is set up. */
const ASSUMED_PROVIDER = "anthropic";

export interface Inputs extends Origin {
  readonly instructions: Instructions;
  readonly exceptions: Exceptions;
  readonly addedExceptions: readonly WrittenException[];
  /** The secrets that the change adds. */
  readonly secrets: Sorted<Subject>;
  readonly stopsAtSecret: boolean;
}

export async function readInputs(run: Run): Promise<Inputs> {
  const { request, repository, config, project, masker } = run;
  refuseIdleOptions(run);
  run.onProgress("Reading the change");
  const rules = readRules(project);
  const filter = { isWanted: pathMatcher(request.paths ?? {}, repository), whyIgnored: loadIgnoreRules(project) };
  const baseline = request.baseline && request.baseline === "update";
  const exceptions = await loadExceptions(repository, config, { baseline, project });
  const listing = await listChanges({ ...request, repository });
  const change = await readChange(run, listing, filter);
  const secrets = exceptions.apply(change.secrets, (secret) => secret, masker.mask);
  secrets.notices.forEach(run.onNotice);
  const isRange = request.scope?.kind === "diff" && !listing.walk;
  return {
    listing,
    addedExceptions: isRange ? await listAddedExceptions(repository, config, listing.changes) : [],
    filter,
    change,
    instructions: {
      rules: rules.file ? printable(masker.mask(rules.text, RULES_FILE)) : rules.text,
      rulesFile: rules.file,
      lang: request.lang ?? config.output.lang,
    },
    exceptions,
    secrets,
    stopsAtSecret: secrets.standing.length > 0 && config.guard.secret_scan && !request.allowSecrets,
  };
}

export interface Calls {
  readonly reviewer: Reviewer;
  readonly parts: readonly Part[];
  readonly context: ContextSent;
  /** The change, less the files that fit in no part. */
  readonly change: Change;
}

/** With `mayAssume`, a missing provider is no error: the plan is then made for a large hosted model. */
export async function planCalls(run: Run, inputs: Inputs, { mayAssume = false } = {}): Promise<Calls> {
  const { request, config, repository } = run;
  const provider = mayAssume && !hasModel(run) ? ASSUMED_PROVIDER : request.provider;
  const chosen = chooseModel(config, repository.env, { provider, model: request.model });
  const { promptTokens } = request;
  const choice = promptTokens ? { ...chosen, contextWindow: promptTokens + chosen.maxOutputTokens } : chosen;
  const { change, instructions } = inputs;
  const plan = await planParts(run, inputs, instructions, choice);
  const { parts, unfit, mode } = plan;
  return {
    reviewer: createReviewer(run, choice, instructions, plan),
    parts,
    context: contextOf(mode, parts),
    change: withoutFiles(change, unfit, "a line is too long for the model"),
  };
}

/** The change, with these files counted as not reviewed. */
export function withoutFiles(change: Change, lost: readonly { path: string }[], reason: string): Change {
  const paths = new Set(lost.map(({ path }) => path));
  return {
    ...change,
    patches: change.patches.filter(({ path }) => !paths.has(path)),
    skipped: [...change.skipped, ...[...paths].map((path) => unreviewed(path, reason))],
  };
}

/** The provider that the request, the config or a single key in the environment names. */
function providerOf({ request, config, repository }: Run): string | undefined {
  return request.provider?.toLowerCase() ?? providerInUse(config, repository.env);
}

export function isOffline(run: Run): boolean {
  return providerOf(run) === "none";
}

export function hasModel(run: Run): boolean {
  return providerOf(run) !== undefined && !isOffline(run);
}

function refuseIdleOptions(run: Run): void {
  const { request, config } = run;
  if (request.intent && (request.context ?? config.review.context) === "diff") {
    throw new UserError("--intent cannot be sent, since the context is diff.", {
      hint: "Choose --context related, or drop it.",
    });
  }
  const idle = (["model", "verify", "context", "intent"] as const).find(
    (name) => request[name] && request[name] !== "diff",
  );
  if (!idle || !isOffline(run)) return;
  throw new UserError(`--${idle} needs a model, and the provider is none.`, {
    hint: "Name another --provider, or drop it.",
  });
}
