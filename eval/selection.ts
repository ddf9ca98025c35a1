// Which fixtures a measurement covers, and a hash of them as they were.
import { createHash } from "node:crypto";
import { UserError } from "../src/support/errors.ts";
import { type Fixture, readTree } from "./fixtures.ts";
import type { Labelled } from "./score.ts";

export interface Selection {
  /** Parts of fixtures' names. Absent for the whole corpus. */
  subset?: string[] | undefined;
}

export function covered<Item extends Labelled>(corpus: readonly Item[], { subset }: Selection): Item[] {
  return corpus.filter(({ name }) => subset?.some((part) => name.includes(part)) ?? true);
}

/** Like `covered`, but a part that names nothing is taken for a typing mistake. */
export function select<Item extends Labelled>(corpus: readonly Item[], selection: Selection): Item[] {
  const unmatched = selection.subset?.find((part) => covered(corpus, { subset: [part] }).length === 0);
  if (unmatched !== undefined) {
    throw new UserError(`No fixture has "${unmatched}" in its name.`, {
      hint: "The names are in eval/corpus/, or in what `mine` lists.",
    });
  }
  return covered(corpus, selection);
}

/** Covers what the model sees and what it is scored against, but not descriptions or witnesses. */
export function corpusHash(fixtures: readonly Fixture[]): string {
  const hash = createHash("sha256");
  for (const fixture of fixtures) {
    const { name, language, expected } = fixture;
    const labels = expected.map(({ file, line, severity }) => [file, line, severity]);
    hash.update(
      JSON.stringify([name, language, labels, [...readTree(fixture, "before")], [...readTree(fixture, "after")]]),
    );
  }
  return hash.digest("hex").slice(0, 16);
}
