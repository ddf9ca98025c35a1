// Turns the places of each secret into findings: one for each place, with the same remedy for all.
import type { Finding } from "../findings/finding.ts";
import type { NamedCommit } from "../git/reach.ts";
import { groupBy } from "../support/group-by.ts";
import { toFinding } from "./excuses.ts";
import { type History, remedy } from "./remedy.ts";
import type { Occurrence } from "./scan.ts";
import type { SecretPlace } from "./secret-places.ts";
import type { Spread } from "./spread.ts";

export interface FindingContext extends History {
  readonly spread: ReadonlyMap<SecretPlace, Spread>;
  /** False when only commits are reported. The tree then only tells whether a secret is still there. */
  readonly reportsTree: boolean;
}

const MOST_OTHER_LINES = 10;

export function secretFindings(places: readonly SecretPlace[], context: FindingContext): Finding[] {
  // Doubtful places are kept apart, so that one of them never speaks for a sure one.
  const byValue = groupBy(places, ({ leak }) => `${leak.digest} ${leak.severity === "info"}`);
  return [...byValue.values()].flatMap((sameValue, index) => {
    const suggestion = remedy(sameValue, spreadOf(sameValue, context), context);
    return findingsOfValue(sameValue, context).map((finding) => ({
      ...finding,
      ...(finding.severity !== "info" && { suggestion }),
      secret_number: index + 1,
    }));
  });
}

/**
 * `places` come oldest first. A value that moved from one file to another is one finding: while the tree has it, the
 * files that it has left on every branch are only mentioned.
 */
function findingsOfValue(places: readonly SecretPlace[], context: FindingContext): Finding[] {
  const isInTree = context.reportsTree && places.some(({ present }) => present.length > 0);
  const isLeft = (place: SecretPlace): boolean =>
    isInTree && place.present.length === 0 && !context.spread.get(place)?.tips.length;
  const [left, firstLeft] = [places.filter(isLeft), places.findIndex(isLeft)];
  return places.flatMap((place, index) => {
    if (isLeft(place)) return [];
    const former = place.present.length > 0 ? left : [];
    const oldest = (firstLeft < index && former[0]) || place;
    return findingAt(place, former, oldest.added[0], context);
  });
}

/** Stands where the tree has the secret, or else at its `origin`, where a commit first added it. */
function findingAt(
  place: SecretPlace,
  former: readonly SecretPlace[],
  origin: Occurrence | undefined,
  context: FindingContext,
): Finding {
  const { scanner, commits, reportsTree } = context;
  const isInTree = place.present.length > 0;
  const shown = (reportsTree && isInTree) || !origin ? place : origin;

  const judged = toFinding(place, scanner);
  const { file, line, line_end } = toFinding(shown, scanner);
  const otherLines =
    shown === place ? place.present.map(({ leak }) => leak.line).filter((other) => other !== line) : [];
  const otherFiles = [origin?.file, ...former.map(({ file }) => file)].filter(
    (name) => name !== undefined && name !== shown.file,
  );
  const description = [
    judged.description,
    otherLines.length > 0 && `The same value is on line ${listSome(otherLines)}.`,
    otherFiles.length > 0 && `It was committed in ${scanner.mask(listSome(otherFiles), "")}.`,
  ];
  const finding = { ...judged, file, line, line_end, description: description.filter(Boolean).join(" ") };

  const commit = commits.get(origin?.commit ?? "");
  if (!commit) return finding;
  const { refs, tips, isPushed } = spreadOf([place, ...former], context);
  const names = (list: readonly NamedCommit[]): string[] => list.map(({ name }) => scanner.mask(name, ""));
  return {
    ...finding,
    commit: commit.id,
    author: scanner.mask(commit.author, ""),
    date: commit.date,
    in_tree: isInTree,
    refs: names(refs),
    pushed: isPushed,
    ...(tips.length > 0 && { tips: names(tips) }),
  };
}

function spreadOf(places: readonly SecretPlace[], { spread }: FindingContext): Spread {
  const spreads = places.flatMap((place) => spread.get(place) ?? []);
  return {
    refs: [...new Set(spreads.flatMap(({ refs }) => refs))],
    tips: spreads.flatMap(({ tips }) => tips),
    isPushed: spreads.some(({ isPushed }) => isPushed),
  };
}

function listSome(items: readonly unknown[]): string {
  const distinct = [...new Set(items)];
  return distinct.slice(0, MOST_OTHER_LINES).join(", ") + (distinct.length > MOST_OTHER_LINES ? " and more" : "");
}
