// Finds the random values in a run that their surroundings give away: a vendor's name, a word such as "token", a call.
import { blocks, type Candidate } from "../candidate.ts";
import { matchFormat } from "../formats/match.ts";
import { KEYWORD_STEM, keyworded, type Matcher } from "../formats/matchers.ts";
import { judge, judgeAll } from "../judge/judge.ts";
import { kindOfName, wordsOf } from "../judge/names.ts";
import { matchesAt, type Passage, type Span, surroundings } from "../passage.ts";
import { type Assignment, assignmentTo } from "../structure/assignments.ts";
import { BASIC_CREDENTIALS, readBasicCredentials } from "../structure/basic.ts";
import { readCallAround } from "../structure/calls.ts";
import { type Field, NO_FIELDS } from "../structure/field.ts";
import { readAccountLine } from "../structure/layouts.ts";
import { fieldsOf } from "../structure/literal.ts";
import { readBareLogin } from "../structure/urls.ts";
import { oddness } from "../values/randomness.ts";
import { matchKeyField } from "./bare-keys.ts";

const IS_ARGUMENT = /(?<=(?:\(|,\s{0,40})[b@]?["'])/y;
const IS_BEFORE_HOST = /(?<=\w:)\w{8,128}(?=@)/y;

/** The value that begins with this part of a run, if its name or its position makes it a secret. */
export function findNamedValue(passage: Passage, { start, end }: Span): Candidate[] {
  const { text } = passage;
  // Most runs are paths and long names. A password that reads like one is found from its name.
  if (oddness(text.slice(start, Math.min(end, start + 32))) < 0.28) return [];
  if (text[start] === "$") return judgeAll(passage, [...readAccountLine(passage, start), ...assigned(passage, start)]);
  const assignment = assignmentTo(text, start);
  const named = assignment !== undefined && assignment.value.length >= 16 && matchAssignment(passage, assignment);
  if (named) return [named];
  return judgeAll(passage, readByPosition(passage, start));
}

function readByPosition(passage: Passage, start: number): readonly Field[] {
  if (matchesAt(IS_ARGUMENT, passage.text, start)) return readCallAround(passage, start);
  return matchesAt(IS_BEFORE_HOST, passage.text, start) ? readBareLogin(passage, IS_BEFORE_HOST.lastIndex) : NO_FIELDS;
}

function assigned(passage: Passage, start: number): readonly Field[] {
  const assignment = assignmentTo(passage.text, start);
  return assignment === undefined ? [] : fieldsOf(passage, assignment);
}

function matchAssignment(passage: Passage, assignment: Assignment): Candidate | undefined {
  const { start, end } = assignment;
  const login = readBasicCredentials(passage, assignment);
  // Once it is decoded, what the base64 looks like no longer counts.
  if (login)
    return { start, end, pattern: BASIC_CREDENTIALS, rating: judge(passage, login)?.rating ?? "info", basis: "shape" };
  const keyPart = matchKeyField(passage, assignment);
  if (keyPart !== undefined) return keyPart;
  const [generic] = judgeAll(passage, fieldsOf(passage, assignment));
  return matchVendor(passage, assignment, generic) ?? generic;
}

/** A vendor counts when it is in the name, or anywhere close by when the name speaks of a secret. */
function matchVendor(passage: Passage, assignment: Assignment, generic?: Candidate): Candidate | undefined {
  const { name, start, end } = assignment;
  const isSecret = generic !== undefined;
  const named = matchersNamedIn(name);
  if (named.length > 0 && !isSecret && kindOfName(name) === "attribute") return undefined;
  const looksAround = isSecret && (blocks(generic.rating) || /^\W*keys?$/i.test(name));
  for (const matcher of looksAround ? [...named, ...matchersNamedIn(surroundings(passage, assignment))] : named) {
    const candidate = matchFormat(passage, matcher, start, isSecret && named.includes(matcher));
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
