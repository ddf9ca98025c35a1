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
  // A doubtful occurrence must not stand in for a sure one.
  const byValue = groupBy(places, ({ leak }) => `${leak.digest} ${leak.severity === "info"}`);
  return [...byValue.values()].flatMap((sameValue, index) => {
    const suggestion = remedy(sameValue, spreadOf(sameValue, context), context);
    const isInTree = context.reportsTree && sameValue.some(({ present }) => present.length > 0);
    // While the tree has the value, a file that it has left on every branch is only its past.
    const past = isInTree ? sameValue.filter((place) => isLeft(place, context)) : [];
    const reported = new Set(sameValue);
    for (const place of past) reported.delete(place);
    return [...reported].map((place) => {
      const history = place.present.length > 0 ? [place, ...past] : [place];
      const first = sameValue.find((other) => other === place || other === history[1]);
      const finding = findingAt(place, history, first?.added[0] ?? history[1]?.added[0], context);
      return { ...finding, ...(finding.severity !== "info" && { suggestion }), secret_number: index + 1 };
    });
  });
}

function isLeft(place: SecretPlace, { spread }: FindingContext): boolean {
  return place.present.length === 0 && !spread.get(place)?.tips.length;
}

/** Placed where the tree has the secret, or else where its commit added it. `history` starts with the place. */
function findingAt(
  place: SecretPlace,
  history: readonly SecretPlace[],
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
  const otherFiles = [origin?.file, ...history.slice(1).map((left) => left.file)].filter(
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
  const { refs, tips, isPushed } = spreadOf(history, context);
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
