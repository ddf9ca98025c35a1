// The words beside each commit. They come from the repository, so they are masked and made printable here.
import type { Label } from "../git/labels.ts";
import type { Scanner } from "../leaks/scanner.ts";
import { printable } from "../support/text.ts";
import { ageOf } from "./age.ts";
import type { Chart } from "./chart.ts";

const FIRST_LINE = /\S[^\n]*/;

export interface Caption {
  readonly id: string;
  readonly age: string;
  readonly author: string;
  /** As `git log` decorates: `HEAD -> main, origin/main, tag: v1`. Empty when nothing points here. */
  readonly refs: string;
  readonly subject: string;
}

export function captionsOf({ entries, labels }: Chart, scanner: Scanner, now: number): Caption[] {
  /** Masks all the lines in one pass, which is ten times as fast as one by one. */
  const showable = (lines: readonly string[]): string[] =>
    printable(scanner.mask(lines.join("\n"), ""))
      .replaceAll("\t", " ")
      .split("\n");
  const lookup = (keys: readonly string[], lineOf: (key: string) => string): Map<string | undefined, string> =>
    new Map(showable(keys.map(lineOf)).map((line, index) => [keys[index], line]));

  const subjects = showable(entries.map(({ commit }) => FIRST_LINE.exec(commit.message)?.[0].trimEnd() ?? ""));
  const people = new Set(entries.map(({ commit }) => commit.author));
  const names = lookup([...people], (person) => person.slice(0, person.lastIndexOf(" <")));
  const labelled = entries.filter(({ id }) => labels.has(id)).map(({ id }) => id);
  const refs = lookup(labelled, (id) => labels.get(id)?.map(spell).join(", ") ?? "");
  return entries.map(({ id, commit }, row) => ({
    id,
    age: ageOf(commit.date, now),
    author: names.get(commit.author) ?? "",
    refs: refs.get(id) ?? "",
    subject: subjects[row] ?? "",
  }));
}

function spell({ kind, name }: Label): string {
  if (kind === "tag") return `tag: ${name}`;
  return kind === "current" ? `HEAD -> ${name}` : name;
}
