import { NOT_FOUND, queryGit } from "./client.ts";
import type { Repository } from "./repository.ts";

/** The tracked text files, from the root, in which an extended regular expression matches in any letter case. */
export async function filesMatching(repository: Repository, expression: string): Promise<string[]> {
  const args = ["grep", "--no-color", "--no-recurse-submodules", "-z", "-l", "-I", "-i", "-E", "-e", expression];
  const listed = await queryGit({ ...repository, cwd: repository.root }, "grep", (git) => git.raw(args), [NOT_FOUND]);
  return listed.split("\0").slice(0, -1);
}
