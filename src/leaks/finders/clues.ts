// One pass for the words that announce a password, which unlike a token may be short and look like anything.
import { judgeAssignment } from "../assignments/judge.ts";
import { assignmentFrom } from "../assignments/syntax.ts";
import type { Hit } from "../hit.ts";
import { matchAt, NEARBY, type Passage, soughtText } from "../passage.ts";
import { matchPhrases } from "./phrases.ts";

/** The look-aheads keep most of the work inside the engine, where a word in running code costs little. */
const CLUE =
  /(pass|pwd|_pw|secret|token|key|auth|cred)(?=[\w.-]{0,40}[^\w.\s,;)-]|[\w.-]{0,40}[ \t\r\n])|login(?=\()|conne(?=ct\w{0,3}\()|fied(?= [bw])|secur(?=estring )| -(?:[upaw]|-u)/gi;

export function findByClues(passage: Passage, hits: Hit[]): void {
  const text = soughtText(passage);
  let next = Math.max(0, passage.from - NEARBY);
  for (let clue = matchAt(CLUE, text, next); clue !== null; clue = matchAt(CLUE, text, next)) {
    const word = clue[0].trimStart().toLowerCase();
    next = clue.index + clue[0].length;
    matchPhrases(passage, word, next - word.length, hits);
    const assignment = clue[1] === undefined ? undefined : assignmentFrom(passage.text, clue.index);
    const hit = assignment && judgeAssignment(passage, assignment);
    if (hit === undefined) continue;
    hits.push(hit);
    next = hit.end;
  }
}
