// Ranks the places that declare or use a change's names: first the files worth reading, then the excerpts in them.
// A rare name beats a common one, a write beats a read, a near file beats a far one, and source beats tests.
import { groupBy } from "../../support/group-by.ts";
import { anchorsOf, type Closeness, closenessTo, type Place, placeOf } from "./closeness.ts";
import { declarationLines, type Excerpt, linesAround } from "./excerpts.ts";
import { type Mention, mentionsIn, type Use } from "./mentions.ts";
import type { Name, Role } from "./names.ts";
import type { SourceFile } from "./source-file.ts";
import type { Occurrences } from "./view.ts";

/** How much each use of a name tells, by what the change does with that name. */
const WORTH: Readonly<Record<Role, Readonly<Record<Use, number>>>> = {
  changed: { declares: 0.8, sets: 0.9, calls: 1.1, uses: 0.9, imports: 0.2, documents: 0.9 },
  called: { declares: 1.4, sets: 0.3, calls: 0.25, uses: 0.15, imports: 0, documents: 0.2 },
  written: { declares: 0.9, sets: 0.9, calls: 0.6, uses: 0.8, imports: 0, documents: 1 },
  read: { declares: 0.9, sets: 0.9, calls: 0.3, uses: 0.5, imports: 0, documents: 1.1 },
};
/** Each further place for the same name is worth less, so that no name crowds out the others. */
const REPEAT_COST = 0.2;
const MOST_PLACES_FOR_A_NAME = 30;
const MOST_FILES = 80;
/** A name in more files than this is no reason to read one that merely uses it. */
const MOST_FILES_THAT_TELL = 300;
const LEAST_SCORE = 0.13;
/** A copy of a line that the change replaced may need the same change. */
const COPY_SCORE = 0.8;
const SHORTEST_COPY = 20;
/** A line with more copies is an idiom. */
const MOST_COPIES = 8;
const FACTORS = {
  /** For a file that declares the name as the changed file does: each is most likely using its own. */
  shadowed: 0.6,
  /** For the other users of a type that the change merely uses. */
  typeUser: 0.4,
  /** A prototype tells less than the body that it announces. */
  prototype: 0.7,
  /** How much a second reason to show an excerpt adds to the first. */
  secondReason: 0.3,
};

export interface Candidate extends Excerpt {
  readonly score: number;
  /** What led to it. */
  readonly source?: { readonly name: Name; readonly mention: Mention };
}

export type IsShown = (file: SourceFile, line: number) => boolean;

export class Ranking {
  readonly #occurrences: Occurrences;
  readonly #closeness = new Map<SourceFile, Closeness>();
  readonly #places = new Map<string, Place>();

  constructor(occurrences: Occurrences) {
    this.#occurrences = occurrences;
  }

  /** The files most likely to hold good excerpts, the best first. */
  files(names: readonly Name[]): string[] {
    const scores = new Map<string, number>();
    for (const name of names) {
      const score = this.#scorer(name);
      const found = this.#occurrences.get(name.text) ?? [];
      const use = name.role === "changed" || name.role === "called" ? "calls" : "sets";
      const isEverywhere = name.role !== "changed" && found.length > MOST_FILES_THAT_TELL;
      const places = [
        found.filter(({ isDeclared }) => isDeclared).map(({ path }) => ({ path, score: score(path, "declares") })),
        (isEverywhere ? [] : found).map(({ path }) => ({ path, score: score(path, use) })),
      ].flatMap(withRepeatsDiscounted);
      for (const place of places) scores.set(place.path, combinedScore(scores.get(place.path) ?? 0, place.score));
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_FILES)
      .map(([path]) => path);
  }

  /** `isShown` tells the lines that the model sees anyway. */
  excerpts(names: readonly Name[], files: readonly SourceFile[], isShown: IsShown): Candidate[] {
    const wanted = new Set(names.map(({ text }) => text));
    const mentions = groupBy(
      files.flatMap((file) => mentionsIn(file, wanted)),
      ({ name }) => name,
    );
    return names.flatMap((name) => {
      const all = mentions.get(name.text) ?? [];
      const score = this.#scorer(name, all);
      const places = all
        .filter(({ file, line, declaration }) => !isShown(file, line) || !isShown(file, declaration?.lastLine ?? line))
        .map((mention) => ({
          mention,
          score: score(mention.file.path, mention.use) * (isPrototype(mention) ? FACTORS.prototype : 1),
        }));
      return [...groupBy(places, ({ mention }) => mention.use === "declares").values()]
        .flatMap(withRepeatsDiscounted)
        .map(({ mention, score }) => ({ ...excerptOf(mention), score, source: { name, mention } }));
    });
  }

  /** `mentions` are those in the files that have been read, which tell more than the scan of the tree did. */
  #scorer(
    { text, role, weight, origin, receiver, isPrivate }: Name,
    mentions: readonly Mention[] = [],
  ): (path: string, use: Use) => number {
    if (isPrivate) return (path, use) => (path === origin.path ? weight * WORTH[role][use] : 0);
    const found = this.#occurrences.get(text) ?? [];
    const declared = mentions.filter(({ declaration }) => declaration);
    const declaring = new Set([
      ...found.filter(({ isDeclared }) => isDeclared).map(({ path }) => path),
      ...declared.map(({ file }) => file.path),
    ]);
    const isOwn = origin.declarations.some(({ name }) => name === text);
    const isType = role !== "changed" && declared.some(({ declaration }) => declaration?.kind === "type");
    // A prototype and its definition are two files. A single plain word may be a library's name for something else.
    const isDistinct = declaring.size <= 2 && (/[a-z][A-Z]|[^_]_/.test(text) || found.length <= 10);
    const [toOrigin, hints] = [this.#closenessTo(origin), { isDistinct, receiver: receiver?.toLowerCase() ?? "" }];
    const closeness = (path: string): number => toOrigin(this.#placeOf(path), hints);
    // For each closeness, how many of the files that declare the name are at least that close.
    const rivals = new Map(
      [...declaring]
        .map(closeness)
        .sort((a, b) => b - a)
        .map((near, index) => [near, index + 1]),
    );

    return (path, use) => {
      const isHome = path === origin.path;
      const isShadowed = isOwn && !isHome && declaring.has(path);
      const near = closeness(path);
      const worth = weight * WORTH[role][use] * near * (isShadowed ? FACTORS.shadowed : 1);
      if (use === "declares") return worth * (isHome && isOwn ? 1 : rarity(rivals.get(near) ?? 1, role));
      const spread = Math.max(isHome ? Math.sqrt(found.length) : found.length, mentions.length / 8);
      return worth * rarity(spread, role) * (isType ? FACTORS.typeUser : 1);
    };
  }

  #placeOf(path: string): Place {
    const place = this.#places.get(path) ?? placeOf(path);
    this.#places.set(path, place);
    return place;
  }

  #closenessTo(origin: SourceFile): Closeness {
    const importers = (): string[] =>
      anchorsOf(origin).flatMap((anchor) => (this.#occurrences.get(anchor) ?? []).map(({ path }) => path));
    const closeness = this.#closeness.get(origin) ?? closenessTo(origin, new Set(importers()));
    this.#closeness.set(origin, closeness);
    return closeness;
  }
}

/** The places that still have a line which the change removed. */
export function copiesOf(removed: readonly string[], files: readonly SourceFile[], isShown: IsShown): Candidate[] {
  const wanted = new Set(removed.filter((text) => text.length >= SHORTEST_COPY));
  const copies = files.flatMap((file) =>
    file.code.flatMap((code, index) =>
      wanted.has(code.trim()) && !isShown(file, index + 1) ? [{ file, line: index + 1, text: code.trim() }] : [],
    ),
  );
  return [...groupBy(copies, ({ text }) => text).values()]
    .filter((group) => group.length <= MOST_COPIES)
    .flatMap((group) =>
      group.map(({ file, line }) => ({
        file,
        lines: linesAround(file, line),
        reason: "has a line that the change removes elsewhere",
        score: COPY_SCORE / Math.sqrt(group.length),
      })),
    );
}

/** The best first. An excerpt that several names lead to gains from each, and a long one must be worth its length. */
export function bestFirst(candidates: readonly Candidate[]): Candidate[] {
  const same = groupBy(candidates, ({ file, lines }) => `${lines[0]} ${lines.at(-1)} ${lines.length} ${file.path}`);
  const merged = [...same.values()].flatMap((group) => {
    const sorted = group.toSorted((a, b) => b.score - a.score);
    const scores = [...groupBy(sorted, ({ source }) => source?.name.text).values()].map(([best]) => best?.score ?? 0);
    return sorted.slice(0, 1).map((best) => ({ ...best, score: scores.reduce(combinedScore) }));
  });
  const value = ({ score, lines }: Candidate): number => score / (lines.length + 30) ** 0.3;
  return merged.sort((a, b) => value(b) - value(a));
}

/** 1 for a name in up to three places, and less with each doubling. The users of a changed name lose the least. */
function rarity(places: number, role: Role): number {
  return 1 / (1 + Math.log2(Math.max(1, places / 3)) * (role === "changed" ? 0.2 : 0.45));
}

function combinedScore(one: number, other: number): number {
  return Math.max(one, other) + FACTORS.secondReason * Math.min(one, other);
}

function withRepeatsDiscounted<Scored extends { readonly score: number }>(places: readonly Scored[]): Scored[] {
  return places
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_PLACES_FOR_A_NAME)
    .map((place, index) => ({ ...place, score: place.score / (1 + index * REPEAT_COST) }))
    .filter(({ score }) => score >= LEAST_SCORE);
}

function isPrototype({ file, declaration }: Mention): boolean {
  return declaration?.kind === "function" && /\)[^{}]*;\s*$/.test(file.code[declaration.lastLine - 1] ?? "");
}

function excerptOf({ name, file, line, use, declaration }: Mention): Excerpt {
  const lines = declaration ? declarationLines(file, declaration) : linesAround(file, line);
  return { file, lines, reason: `${use} ${name}` };
}
