import { type GitContext, tryGit } from "./run.ts";

/** Whether `git add` would pass over this untracked path. */
export async function isIgnoredByGit(context: GitContext, file: string): Promise<boolean> {
  return (await tryGit(context, ["check-ignore", "--quiet", "--", file])).status === 0;
}
