// What the author says a change is for: the request's own words, then the messages of its commits.
import { listCommits } from "../../git/commits.ts";
import { printable } from "../../support/text.ts";
import type { Run } from "../run.ts";
import { shortened } from "./passages.ts";

const MOST_COMMITS = 30;
const LONGEST_STATEMENT = 4000;
const LONGEST_MESSAGE = 2000;
/** These name people, and tell nothing of the change. */
const CREDIT = /^(?:[\w-]+-by|cc):.*\n?/gim;

/** Masked paragraphs, the most telling first. `revisions` are arguments of `git rev-list` that list the commits. */
export async function readIntent(
  { request, repository, masker }: Run,
  revisions: readonly string[],
): Promise<string[]> {
  const isRange = revisions.some((revision) => revision.startsWith("^"));
  const options = ["--no-merges", "--ignore-missing", ...(isRange ? [`--max-count=${MOST_COMMITS}`] : ["--no-walk"])];
  const commits = revisions.length > 0 ? await listCommits(repository, options, revisions) : [];
  // Masked before it is cut, since half of a secret would not be recognised.
  const clean = (text: string, longest: number): string => shortened(printable(masker.mask(text)).trim(), longest);
  return [
    ...[request.intent, request.description].map((text = "") => clean(text, LONGEST_STATEMENT)),
    ...commits.slice(0, MOST_COMMITS).map(({ message }) => clean(message.replace(CREDIT, ""), LONGEST_MESSAGE)),
  ].filter((text) => text !== "");
}

/** As much as fits in `bytes`. Every line is quoted, so that none can pass for a part of the prompt. */
export function renderIntent(paragraphs: readonly string[], bytes: number): string {
  const lines = paragraphs.flatMap((text) => [...text.split("\n").map((line) => `> ${line}`.trimEnd()), ""]);
  let room = bytes;
  const cut = lines.findIndex((line) => {
    room -= Buffer.byteLength(line) + 1;
    return room < 0;
  });
  return lines
    .slice(0, cut === -1 ? undefined : cut)
    .join("\n")
    .trim();
}
