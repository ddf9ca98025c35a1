import { NOT_FOUND, queryGit } from "./client.ts";
import type { GitContext } from "./run.ts";

/** Whether `git add` would pass over this untracked path. */
export async function isIgnoredByGit(context: GitContext, file: string): Promise<boolean> {
  // git refuses a path behind a link or in a submodule. No ignore rule of this repository covers one.
  const ignored = await queryGit(context, "check-ignore", (git) => git.checkIgnore(["--", file]), [NOT_FOUND, 128]);
  return ignored.length > 0;
}
