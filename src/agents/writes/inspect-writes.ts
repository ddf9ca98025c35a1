// What writes would do: to the protected files, and to the secrets and ignore comments of any other.
import { readOptionalFile } from "../../support/files.ts";
import type { Environment } from "../../support/search-path.ts";
import type { Concern } from "../decide.ts";
import { changesWatchedText, type ProtectedFile, protectionsOf } from "./protected-files.ts";
import { UNKNOWN, type Versions, type Write } from "./write.ts";

const LARGEST_FILE_MIB = 64;

export async function inspectWrites(writes: readonly Write[], env: Environment): Promise<Concern[]> {
  const concerns: Concern[] = [];
  for (const write of writes) {
    for (const file of protectionsOf(write)) {
      if (await weakens(write, file)) concerns.push({ kind: file.concern, what: `a change to ${file.name}` });
    }
    if ((write.text === "" && !write.movedFrom) || !mayBeTracked(write.file)) continue;
    const { inspectContent } = await import("./inspect-content.ts");
    concerns.push(...(await inspectContent(write, versionsOf(write), env)));
  }
  return concerns;
}

/** `$TMPDIR/key` could be anywhere. If it is in the repository after all, the commit hook finds it. */
function mayBeTracked(file: string): boolean {
  return !/^\/dev\/(null|std\w+|tty|fd\/\d+)$/.test(file) && !file.split(/[/\\]/).includes(UNKNOWN);
}

async function weakens(write: Write, { watched, isOftenUnrelated }: ProtectedFile): Promise<boolean> {
  if (!watched || (write.kind !== "edit" && !isOftenUnrelated)) return true;
  if (watched !== "settings") return changesWatchedText(watched, versionsOf(write));
  const { changesGuardSettings } = await import("./guard-settings.ts");
  return changesGuardSettings(write.file, versionsOf(write));
}

/** The agents match their edits without regard to line endings. */
function versionsOf({ file, movedFrom, apply }: Write): Versions {
  const current = readOptionalFile(movedFrom ?? file, LARGEST_FILE_MIB)?.toString() ?? "";
  const { before, after } = apply(current.replaceAll("\r\n", "\n"));
  return { before, after: after.replaceAll("\r\n", "\n") };
}
