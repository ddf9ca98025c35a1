import { type GitContext, tryGit } from "./run.ts";

/** The user's git aliases, by their name in lower case. */
export async function readAliases(context: GitContext): Promise<Map<string, string>> {
  // A record is "alias.ci\ncommit -v\0". With no alias, git prints nothing and exits with 1.
  const { stdout } = await tryGit(context, ["config", "-z", "--get-regexp", "^alias\\."]);
  const records = stdout.toString().matchAll(/alias\.([^\n\0]*)\n([^\0]*)\0/g);
  return new Map([...records].map(([, name = "", value = ""]) => [name, value]));
}
