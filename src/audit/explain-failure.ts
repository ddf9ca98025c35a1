import type { GitContext } from "../git/run.ts";
import { tooOldGit } from "../git/version.ts";
import type { Scanner } from "../leaks/scanner.ts";

/** The error to show for a failed scan: an old git if that is the cause, and never a secret that a name holds. */
export async function explainFailure(context: GitContext, scanner: Scanner, error: unknown): Promise<unknown> {
  if (!(error instanceof Error) || context.signal?.aborted) return error;
  const oldGit = await tooOldGit(context).catch(() => undefined);
  return oldGit ?? Object.assign(error, { message: scanner.mask(error.message, "") });
}
