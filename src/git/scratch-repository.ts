import { openRepository, type Repository } from "./repository.ts";
import { type GitPlace, git } from "./run.ts";

/** Makes `place.cwd` a repository that tracks the files in it. */
export async function scratchRepository(place: GitPlace): Promise<Repository> {
  // Under a hook, these would point the commands below at the user's own index.
  const ofAnother = (await git(place, ["rev-parse", "--local-env-vars"])).split("\n");
  const env = Object.fromEntries(Object.entries(place.env).filter(([name]) => !ofAnother.includes(name)));
  const own = { ...place, env };
  await git(own, ["init", "--quiet", "--template="]);
  await git(own, ["-c", "core.fsmonitor=", "add", "--force", "--intent-to-add", "--all"]);
  return openRepository(own);
}
