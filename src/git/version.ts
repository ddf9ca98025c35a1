import { UserError } from "../support/errors.ts";
import { type GitContext, git } from "./run.ts";

const OLDEST = { major: 2, minor: 29 };

/** The error to show when this git is older than the oldest that is supported. */
export async function tooOldGit(context: GitContext): Promise<UserError | undefined> {
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(await git(context, ["--version"])) ?? [];
  const isOlder = (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0;
  if (!isOlder) return undefined;
  return new UserError(`git ${version} is too old: commitbrief needs ${OLDEST.major}.${OLDEST.minor} or later.`, {
    hint: "Upgrade git.",
  });
}
