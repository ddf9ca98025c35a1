// Which config and policy apply, and whether a review could run. Nothing here uses the network.

import { defaultConfig } from "../../config/config.ts";
import { type Entry, keyOf } from "../../config/entries.ts";
import { workTreeFiles } from "../../config/project-files.ts";
import type { ResolvedConfig } from "../../config/resolve.ts";
import type { Repository } from "../../git/repository.ts";
import type { Environment } from "../../git/run.ts";
import { loadHookPolicy, policyNotices } from "../../policy/load.ts";
import { chooseModel } from "../../providers/choose.ts";
import { describeAccess } from "../../providers/connect.ts";
import { summariseGitleaks } from "../gitleaks-summary.ts";
import { shown } from "../layout.ts";
import { attempt, type Check, note, ok, warning } from "./check.ts";

export function checkConfig({ repository, files, untrusted, withoutEffect }: ResolvedConfig): Check[] {
  const name = (file: string): string => (repository ? shown(repository, file) : file);
  const setting = (entry: Entry): string => `${keyOf(entry)} in ${name(entry.source)}`;
  return [
    ...(files.length === 0
      ? [ok("No config file; the defaults apply")]
      : files.map((file) => ok(`${name(file)} applies`))),
    ...untrusted.map((entry) =>
      warning(`${setting(entry)} awaits trust.`, "To read and allow it, run: commitbrief trust"),
    ),
    ...withoutEffect.map((entry) => note(`${setting(entry)} has no effect`)),
  ];
}

export function checkGitleaks({ repository, config }: ResolvedConfig): Check[] {
  if (!repository) return [];
  const { takenOver, leftOut } = summariseGitleaks(workTreeFiles(repository), config);
  return [...takenOver.map(ok), ...leftOut.map((text) => warning(text, "docs/moving.md says what is taken over."))];
}

export async function checkPolicy(repository: Repository, config = defaultConfig()): Promise<Check[]> {
  const policy = await loadHookPolicy(repository, config);
  const skips = /\breview\b/i.test(repository.env.COMMITBRIEF_SKIP ?? "");
  return [
    ok(`Findings are held to ${policy.name}`),
    ...policyNotices(policy).map(note),
    ...(skips ? [warning("COMMITBRIEF_SKIP is set, so the hooks enforce no review findings.", "Unset it.")] : []),
  ];
}

/** The secret check needs no provider, so having none is a fault only when pushes are to be reviewed. */
export async function checkProvider(
  { config }: ResolvedConfig,
  env: Environment,
  reviewsPushes = config.hooks.pre_push.review,
): Promise<Check[]> {
  if (config.provider === "none") {
    const text = "The provider is none, so reviews run the offline checks alone";
    return [reviewsPushes ? warning(`${text}, on push too.`, "To choose a model, run: commitbrief setup") : ok(text)];
  }
  const checks = await attempt(() => {
    const { provider, model } = chooseModel(config, env);
    return [
      ok(`${provider}, model ${model}, ${describeAccess(provider, config, env)}`),
      note("Nothing was sent to it; `commitbrief providers test` makes one small call"),
    ];
  });
  if (reviewsPushes) return [...checks, note("Each push is reviewed")];
  if (config.provider !== undefined) return checks;
  return checks.map((check) =>
    check.status === "failure" ? note(`${check.text} Only reviews need one: commitbrief setup`) : check,
  );
}
