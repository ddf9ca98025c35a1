// Puts the members of an archive through the same "is it new?" rule as files. Loaded only when an archive is met.
import { expand, INSIDE } from "../archives/expand.ts";
import type { Leak, Scanner } from "../leaks/scanner.ts";
import { groupBy } from "../support/group-by.ts";
import { type FileContent, newLeaks } from "./new-leaks.ts";
import type { FileScan } from "./scan.ts";

/** A member that holds leaks. Only these stay in memory. */
interface Suspect extends FileContent {
  readonly member: string | undefined;
  leaks: readonly Leak[];
}

export function scanArchive(scanner: Scanner, before: FileContent | undefined, after: FileContent): FileScan {
  const names = new Set<string | undefined>();
  const suspects: Suspect[] = [];
  const skipped: FileScan["skipped"][number][] = [];
  for (const entry of expand(after.path, after.content)) {
    const { name: member } = entry;
    names.add(member);
    if (entry.kind === "unread") skipped.push({ member, reason: entry.reason });
    else {
      const file = { path: pathOf(after, member), content: entry.content };
      const leaks = newLeaks(scanner, undefined, file);
      if (leaks.length > 0) suspects.push({ ...file, member, leaks });
    }
  }
  if (before && suspects.length > 0) dropInherited(scanner, before, suspects, names);
  return {
    found: suspects.flatMap(({ leaks, member }) => leaks.map((leak) => ({ leak, member, inBinary: true }))),
    skipped,
  };
}

/**
 * Compares each old member with the new one of its name. If there is none, it may have been renamed, as when
 * `app-1.0/` becomes `app-1.1/`, and is compared with a member that holds one of its values.
 */
function dropInherited(
  scanner: Scanner,
  before: FileContent,
  suspects: readonly Suspect[],
  namesNow: ReadonlySet<string | undefined>,
): void {
  const byName = groupBy(suspects, ({ member }) => member);
  const values = suspects.flatMap((suspect) => suspect.leaks.map(({ digest }) => ({ digest, suspect })));
  // Reversed, so that `pop` pairs old and new members in their order.
  const byValue = groupBy(values.reverse(), ({ digest }) => digest);
  for (const entry of expand(before.path, before.content)) {
    if (entry.kind === "unread") continue;
    const old = { path: pathOf(before, entry.name), content: entry.content };
    const successors = namesNow.has(entry.name)
      ? [byName.get(entry.name)?.shift()]
      : newLeaks(scanner, undefined, old).map(({ digest }) => byValue.get(digest)?.pop()?.suspect);
    for (const suspect of new Set(successors)) {
      if (suspect === undefined) continue;
      const stillNew = new Set(newLeaks(scanner, old, suspect).map(({ start }) => start));
      suspect.leaks = suspect.leaks.filter(({ start }) => stillNew.has(start));
    }
  }
}

/** The path that a member is judged by: both `test/app.zip` and `test/` inside an archive make a value doubtful. */
function pathOf({ path }: FileContent, member: string | undefined): string {
  return member === undefined ? path : path + INSIDE + member;
}
