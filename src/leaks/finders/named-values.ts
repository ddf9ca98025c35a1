// Finds the random values in a run that a name gives away: a vendor's, or a word such as "token".
import { judgeAssignment } from "../assignments/judge.ts";
import { kindOfName, wordsOf } from "../assignments/names.ts";
import { type Assignment, assignmentTo } from "../assignments/syntax.ts";
import type { Candidate } from "../candidate.ts";
import { matchFormat } from "../formats/judge.ts";
import { KEYWORD_STEM, keyworded, type Matcher } from "../formats/matchers.ts";
import { type Passage, surroundings } from "../passage.ts";
import { matchKeyField } from "./bare-keys.ts";
import { matchBasicCredentials } from "./basic.ts";

/** The value that starts at `start`, if its name makes it a secret. */
export function matchNamedValue(passage: Passage, start: number): Candidate | undefined {
  const assignment = assignmentTo(passage.text, start);
  if (assignment === undefined || assignment.value.length < 16) return undefined;
  const structured = matchBasicCredentials(passage, assignment) ?? matchKeyField(passage, assignment);
  if (structured !== undefined) return structured;
  const generic = judgeAssignment(passage, assignment);
  return matchVendor(passage, assignment, generic !== undefined) ?? generic;
}

/** A vendor counts when it is in the name, or anywhere close by when the name speaks of a secret. */
function matchVendor(passage: Passage, assignment: Assignment, isSecret: boolean): Candidate | undefined {
  const { name, start, end } = assignment;
  const named = matchersNamedIn(name);
  if (named.length > 0 && !isSecret && kindOfName(name) === "attribute") return undefined;
  for (const matcher of isSecret ? [...named, ...matchersNamedIn(surroundings(passage, assignment))] : named) {
    const candidate = matchFormat(passage, matcher, start);
    if (candidate?.end === end) return candidate;
  }
  return undefined;
}

/** The formats whose keyword begins at a word of `text`. A short keyword must be the whole word. */
function matchersNamedIn(text: string): Matcher[] {
  const words = wordsOf(text);
  return words.flatMap((word, at) => {
    const filed = keyworded().get(word.slice(0, KEYWORD_STEM));
    if (filed === undefined) return [];
    const phrase = words.slice(at, at + 3).join("");
    return filed
      .filter(({ keyword }) => (keyword.length > 4 ? phrase.startsWith(keyword) : word === keyword))
      .map(({ matcher }) => matcher);
  });
}
