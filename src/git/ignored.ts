import { type GitPlace, tryGit } from "./run.ts";

/** Whether `git add` would pass over this untracked path. */
export async function isIgnoredByGit(place: GitPlace, file: string): Promise<boolean> {
  return (await tryGit(place, ["check-ignore", "--quiet", "--", file])).status === 0;
}
