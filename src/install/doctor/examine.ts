import type { Config } from "../../config/config.ts";
import { resolveConfig } from "../../config/resolve.ts";
import { findRepository } from "../../git/repository.ts";
import type { GitContext } from "../../git/run.ts";
import { tooOldGit } from "../../git/version.ts";
import { VERSION } from "../../support/version.ts";
import { checkAgents } from "./agents.ts";
import { attempt, type Check, note, ok } from "./check.ts";
import { checkHooks } from "./hooks.ts";
import { checkConfig, checkGitleaks, checkPolicy, checkProvider } from "./settings.ts";

/** The checks of `doctor`, by heading. A fault in one part does not hide the others. */
export async function examine(context: GitContext): Promise<Record<string, Check[]>> {
  const system = await attempt(async () => {
    const tooOld = await tooOldGit(context);
    if (tooOld) throw tooOld;
    return [ok(`commitbrief ${VERSION} on Node ${process.versions.node}, with a git that is recent enough`)];
  });
  if (system.some(({ status }) => status === "failure")) return { System: system };

  const repository = await findRepository(context);
  const sections: Record<string, Check[]> = {
    System: system,
    Hooks: repository ? await attempt(() => checkHooks(repository)) : [note("This is not a git repository")],
    ...(repository && !repository.bare && { Agents: await checkAgents(repository) }),
    Config: [],
    Provider: [note("Not checked, since the config does not load")],
  };
  let config: Config | undefined;
  const settings = await attempt(async () => {
    const resolved = await resolveConfig(repository ?? context);
    config = resolved.config;
    sections.Provider = await checkProvider(resolved, context.env);
    return [...checkConfig(resolved), ...(await attempt(() => checkGitleaks(resolved)))];
  });
  const policy = repository ? await attempt(() => checkPolicy(repository, config)) : [];
  return { ...sections, Config: [...settings, ...policy] };
}
