import type { Finding } from "../findings/finding.ts";
import type { Commit } from "../git/commits.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { toFinding } from "./excuses.ts";
import type { Secret } from "./trails.ts";

interface Context {
  readonly scanner: Scanner;
  readonly commits: ReadonlyMap<string, Commit>;
  readonly reportsTree: boolean;
}

const MOST_OTHER_LINES = 10;

/** Placed where the tree has the secret, or else where its commit added it. */
export function secretFinding({ trail, origin, inTree }: Secret, { scanner, commits, reportsTree }: Context): Finding {
  const judged = toFinding(trail, scanner);
  const place = (reportsTree && inTree) || !origin ? trail : origin;
  const { file, member, line, line_end } = toFinding(place, scanner);
  const others = place === trail ? trail.present.map(({ leak }) => leak.line).filter((other) => other !== line) : [];
  const description = [
    judged.description,
    ...(others.length > 0 ? [`The same value is on line ${listLines([...new Set(others)])}.`] : []),
    ...(origin && origin.file !== place.file ? [`It was committed in ${scanner.mask(origin.file, "")}.`] : []),
  ].join(" ");
  const finding = { ...judged, file, member, line, line_end, description };

  const commit = commits.get(origin?.commit ?? "");
  if (!commit) return finding;
  const suggestion = inTree
    ? "Rotate it, since history keeps it, and take it out of the file."
    : "Rotate it: anyone with this history can read it. Then accept it with --update-baseline, or rewrite the history.";
  return {
    ...finding,
    suggestion: finding.severity === "info" ? finding.suggestion : suggestion,
    commit: commit.id,
    author: scanner.mask(commit.author, ""),
    date: commit.date,
    in_tree: inTree,
  };
}

function listLines(lines: readonly number[]): string {
  return lines.slice(0, MOST_OTHER_LINES).join(", ") + (lines.length > MOST_OTHER_LINES ? " and more" : "");
}
