import { type GitContext, git } from "./run.ts";

/**
 * Those of `paths` whose content comes from the repository: tracked in any letter case, since file systems fold it,
 * or lying behind a tracked link or in a submodule.
 */
export async function trackedAmong(context: GitContext, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const tops = paths.map((path) => `:(icase,literal)${path.split("/")[0]}`);
  const env = { ...context.env, GIT_LITERAL_PATHSPECS: undefined };
  const listed = (await git({ ...context, env }, ["ls-files", "-z", "--", ...tops])).split("\0").slice(0, -1);
  const fold = (path: string): string => `${path.toLowerCase()}/`;
  return paths.filter((path) => listed.some((entry) => fold(path).startsWith(fold(entry))));
}
