import { groupDigits, plural } from "../support/text.ts";
import type { Chart } from "./chart.ts";
import { CONTEXT, FOLDED, type Graph, MARKED } from "./graph.ts";

/** What the signs mean, and what was left out. The lines are short, for a narrow terminal. */
export function legendOf({ entries, isFiltered, tipsOnly, cut }: Chart, { isFolded }: Graph): string[] {
  if (entries.length === 0) return [tipsOnly ? "No branches." : "No commits."];
  const marked = entries.filter(({ isMarked }) => isMarked).length;
  const counts = isFiltered
    ? `${MARKED} ${groupDigits(marked)} matching   ${CONTEXT} ${groupDigits(entries.length - marked)} context`
    : `${MARKED} ${plural(entries.length, tipsOnly ? "branch tip" : "commit")}`;
  const older = tipsOnly ? "Older tips" : cut === "matches" && isFiltered ? "Older matches" : "Older commits";
  return [
    counts,
    ...(isFolded ? [`${FOLDED} lanes that do not fit`] : []),
    ...(cut ? [`${older} are left out.`, "--max-commits 0 shows them."] : []),
  ];
}
