// `pre-commit run`, typed by a person or in CI. It may be about more than what is staged, as with `--all-files`.
import { scanDisk } from "../audit/scan-disk.ts";
import { loadOfflineConfig } from "../config/settings.ts";
import { SUBMODULE_MODE } from "../git/changes.ts";
import { openRepository } from "../git/repository.ts";
import { type GitContext, offline } from "../git/run.ts";
import { stagedChanges } from "../git/staged.ts";
import { listTreeFiles } from "../git/tree-files.ts";
import { plural } from "../support/text.ts";
import { type HookResult, runChecks } from "./checks.ts";
import { checkSecrets } from "./secret-check.ts";

/**
 * Scans the files that the framework names, whole and as they lie. Undefined when it names only what is staged.
 * A recipe that passes no names gets every tracked file, unless something is staged.
 */
export async function checkWholeFiles(context: GitContext, args: readonly string[]): Promise<HookResult | undefined> {
  const repository = offline(await openRepository(context));
  const named = new Set(args.filter((arg) => arg !== "--" && arg !== "--feed"));
  const staged = new Set((await stagedChanges(repository)).map(({ path }) => path));
  if (staged.size > 0 && [...named].every((file) => staged.has(file))) return undefined;

  const config = await loadOfflineConfig(repository);
  const files = (await listTreeFiles(repository)).filter(
    ({ path, mode }) => mode !== SUBMODULE_MODE && (named.size === 0 || named.has(path)),
  );
  return runChecks([
    () =>
      checkSecrets(repository, config, async (scan) => {
        await scanDisk(scan, files, {});
        return { covered: `${plural(scan.files.size, "file")}, read whole`, situation: { action: "scan" } };
      }),
  ]);
}
