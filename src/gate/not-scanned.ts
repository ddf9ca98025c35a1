// Words what a hook could not scan.

import type { Scan } from "../audit/scan.ts";
import { groupBy } from "../support/group-by.ts";
import { groupDigits, printableLine } from "../support/text.ts";

const MOST_NAMED = 10;

/** For a hook that passes. The gaps come first, so that the line does not read like that of a clean commit. */
export function describeSkips({ skipped, scanner }: Scan): string {
  const clauses = [...groupBy(skipped, ({ reason }) => reason)].map(([reason, group]) => {
    // An archive's first member stands for the others, so that one archive cannot crowd out the next.
    const names = [...groupBy(group, ({ file }) => file)].map(([file, inFile]) => {
      const [member, ...others] = new Set(inFile.map(({ member }) => member));
      if (member === undefined) return file;
      return `${member}${others.length > 0 ? ` and ${groupDigits(others.length)} more` : ""} in ${file}`;
    });
    const named = names.slice(0, MOST_NAMED).map((name) => printableLine(scanner.mask(name, "")));
    const rest = names.length > MOST_NAMED ? ` and ${groupDigits(names.length - MOST_NAMED)} more` : "";
    return `${named.join(", ")}${rest} not scanned (${reason})`;
  });
  return [...clauses, "nothing found in the rest"].join("; ");
}
