import { openRepository, type Repository } from "./repository.ts";
import { type GitContext, git } from "./run.ts";

/** Makes `place.cwd` a repository that tracks the files in it. */
export async function scratchRepository(context: GitContext): Promise<Repository> {
  // Under a hook, these would point the commands below at the user's own index.
  const ofAnother = (await git(context, ["rev-parse", "--local-env-vars"])).split("\n");
  const env = Object.fromEntries(Object.entries(context.env).filter(([name]) => !ofAnother.includes(name)));
  const own = { ...context, env };
  await git(own, ["init", "--quiet", "--template="]);
  await git(own, ["-c", "core.fsmonitor=", "add", "--force", "--intent-to-add", "--all"]);
  return openRepository(own);
}
