import { UserError } from "../support/errors.ts";
import type { Repository } from "./repository.ts";
import { git, tryGit } from "./run.ts";

/** The content of a tracked file that a sparse checkout keeps off the disk, or undefined for any other path. */
export async function readOutsideCheckout(repository: Repository, file: string): Promise<Buffer | undefined> {
  const top = { ...repository, cwd: repository.root };
  const [, blob] = /^S \d+ (\w+)/.exec(await git(top, ["ls-files", "-t", "--stage", "--", file])) ?? [];
  if (blob === undefined) return undefined;
  const { status, stdout } = await tryGit(top, ["cat-file", "blob", blob]);
  if (status === 0) return stdout;
  throw new UserError(`${file} is outside this sparse checkout, and this clone has not fetched it.`, {
    hint: `Bring it in with: git sparse-checkout add ${file.split("/")[0]}`,
  });
}
