// `setup`: ask, test, and only then save.
import type { ProviderConfig } from "../../config/config.ts";
import { setConfigValues } from "../../config/edit.ts";
import { keyOf } from "../../config/entries.ts";
import { type ApiName, isClient, KEY_VARIABLES, type ProviderName } from "../../config/provider-names.ts";
import { resolveConfig } from "../../config/resolve.ts";
import type { GitContext } from "../../git/run.ts";
import { chooseModel } from "../../providers/choose.ts";
import { isSelfHosted, listServedModels, ollamaContextLength } from "../../providers/discover.ts";
import { findBaseUrl } from "../../providers/endpoint.ts";
import { traitsOf } from "../../providers/models.ts";
import { probe } from "../../providers/probe.ts";
import type { ModelConfig } from "../../providers/provider.ts";
import { VENDORS } from "../../providers/vendors.ts";
import { isUserError } from "../../support/errors.ts";
import { Exit, type ExitCode } from "../../support/exit.ts";
import { describeProbe, NOT_JSON } from "../model-facts.ts";
import { withProgress } from "../progress.ts";
import { abandoned, choose, say } from "./dialog.ts";
import { askAddress, askKey, askModel, askProvider } from "./questions.ts";
import { openConfigTarget, saveSettings } from "./save.ts";

/** A provider's settings as they were found, and the answers that will be laid over them. */
interface Draft {
  readonly provider: ProviderName;
  readonly found: ProviderConfig;
  readonly answers: ProviderConfig;
}

const FAIL_ON = "hooks.fail_on";

export async function runWizard(context: GitContext, local: boolean | undefined): Promise<ExitCode> {
  const target = await openConfigTarget(context, local);
  const { config, notices, entries } = await resolveConfig(context);
  say.intro("commitbrief setup");
  for (const text of notices) say.warn(text);

  const provider = await askProvider(config, context.env);
  const answers = provider === "none" ? {} : await settle(provider, config, context);
  const { overridden } = await saveSettings(context, target, provider, answers);
  for (const text of overridden) say.warn(text);
  if (provider !== "none" && entries.some((entry) => keyOf(entry) === FAIL_ON && entry.source === "default")) {
    setConfigValues(target.file, { [FAIL_ON]: "high" });
    say.info(`${FAIL_ON} is now high: with no policy file, the hooks block on findings that are high or critical.`);
  }
  const onPush = provider === "none" ? [] : ["To have every push reviewed: commitbrief install-hooks --review-on-push"];
  say.outro([`Saved in ${target.file}`, "To review what is staged: commitbrief review", ...onPush].join("\n   "));
  return Exit.pass;
}

/** Asks until the answers work, or the user takes them as they are. */
async function settle(provider: ProviderName, config: ModelConfig, context: GitContext): Promise<ProviderConfig> {
  let draft = await ask({ provider, found: config.providers[provider] ?? {}, answers: {} }, context);
  for (;;) {
    const tested = await attempt("Making one small call", context, () => test(draft, context));
    if (tested) {
      say.success(tested.summary);
      if (!tested.repliedInJson) say.warn(NOT_JSON);
      if (tested.window === draft.found.context_window) return draft.answers;
      say.info(`For this model, context_window becomes ${tested.window ?? "the default"}.`);
      return { ...draft.answers, context_window: tested.window };
    }
    const next = await choose("What now?", [
      { value: "change", label: "Change the answers" },
      { value: "retry", label: "Test again" },
      { value: "save", label: "Save them as they are" },
      { value: "quit", label: "Leave without saving" },
    ]);
    if (next === "save") return draft.answers;
    if (next === "quit") throw abandoned();
    if (next === "change") draft = await ask(draft, context);
  }
}

async function ask(earlier: Draft, context: GitContext): Promise<Draft> {
  const { provider } = earlier;
  const draft = isClient(provider) ? earlier : await askAccess(provider, earlier, context);
  const { config, env } = asIfSaved(draft, context);
  const model = await askModel(provider, await modelsToOffer(draft, context), config, env);
  return { ...draft, answers: { ...draft.answers, model } };
}

/** Where an API is, and the key to it. */
async function askAccess(provider: ApiName, earlier: Draft, context: GitContext): Promise<Draft> {
  const { config, env } = asIfSaved(earlier, context);
  const address = await askAddress(provider, config, env);
  const isSameServer =
    !address.base_url || address.base_url === config.providers[provider]?.base_url?.replace(/\/+$/, "");
  const key = await askKey(provider, config, env, isSameServer);
  const draft = { ...earlier, answers: { ...earlier.answers, ...address, ...key } };
  tellOfOtherAddress(provider, draft, context);
  return draft;
}

function tellOfOtherAddress(provider: ApiName, draft: Draft, context: GitContext): void {
  const { config, env } = asIfSaved(draft, context);
  const address = findBaseUrl(provider, config, env);
  if (!isSelfHosted(provider) && address !== VENDORS[provider].baseUrl) {
    say.info(`Your settings send its requests to ${address}`);
  }
}

async function modelsToOffer(draft: Draft, context: GitContext): Promise<readonly string[]> {
  const { provider } = draft;
  if (!isSelfHosted(provider)) return VENDORS[provider].models;
  const { config, env } = asIfSaved(draft, context);
  const served = await attempt("Asking the server for its models", context, () =>
    listServedModels(provider, config, { ...context, env }),
  );
  if (served?.length === 0 && provider === "ollama") {
    say.info(`Ollama has no model yet. Download one with: ollama pull ${VENDORS.ollama.models[0]}`);
  }
  return served ?? [];
}

async function test(draft: Draft, context: GitContext) {
  const { config, env } = asIfSaved(draft, context);
  const choice = chooseModel(config, env);
  const result = await probe(choice, config, { ...context, env });
  const window = await windowFor(draft, choice.model, context);
  return { ...result, window, summary: await describeProbe(choice, result, config) };
}

/** A review splits its diff before it talks to Ollama, so a window smaller than it assumes has to be in the config. */
async function windowFor(draft: Draft, model: string, context: GitContext): Promise<number | undefined> {
  const { provider, found } = draft;
  if (provider !== "ollama") return found.context_window;
  const kept = [undefined, model].includes(found.model) ? found.context_window : undefined;
  const length = await ollamaContextLength(model, asIfSaved(draft, context).config, context);
  return length && length < (kept ?? traitsOf({ provider, model }).contextWindow) ? length : kept;
}

/** What a review would see. A pasted key is the one to test, so the variables that would outrank it are hidden. */
function asIfSaved({ provider, found, answers }: Draft, context: GitContext) {
  const hidden = answers.api_key ? (KEY_VARIABLES[provider] ?? []) : [];
  const env = { ...context.env, ...Object.fromEntries(hidden.map((variable) => [variable, undefined])) };
  const config: ModelConfig = { provider, providers: { [provider]: { ...found, ...answers } } };
  return { config, env };
}

/** Shows a failure with its advice, and leaves the wizard running. */
async function attempt<Result>(
  activity: string,
  context: GitContext,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await withProgress({}, (progress) => {
      progress.update(activity);
      return work();
    });
  } catch (error) {
    if (!isUserError(error) || context.signal?.aborted) throw error;
    say.failure(error);
    return undefined;
  }
}
