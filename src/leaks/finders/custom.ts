// The user's own patterns. They may backtrack without end, so they run under a deadline.
import { UserError } from "../../support/errors.ts";
import { compilePattern, type UserPattern } from "../../support/pattern.ts";
import type { Candidate, Finder } from "../candidate.ts";
import { once } from "../once.ts";
import type { Passage } from "../passage.ts";

/** For one window of a file, which a sound pattern gets through in under a millisecond. */
const DEADLINE_MS = 2000;
/** A match may begin this far before the sought text and reach into it, or end this far after it. */
const REACH = 4096;

export function customFinder(pattern: UserPattern): Finder {
  const expression = compilePattern(pattern);
  const find: Finder = (passage) => findMatches(passage, expression, pattern.name);
  return cannotBacktrack(expression) ? find : (passage) => underDeadline(pattern.name, () => find(passage));
}

function findMatches({ bytes, from, to }: Passage, expression: RegExp, pattern: string): Candidate[] {
  const offset = Math.max(0, from - REACH);
  const sought = bytes.subarray(offset, to + REACH);
  // Only a pattern that speaks of other characters needs more than the bytes.
  const encoding = expression.unicode || /[^ -~]|\\u/.test(expression.source) ? "utf8" : "latin1";
  const text = sought.toString(encoding);
  const candidates: Candidate[] = [];
  let [index, end] = [0, offset];
  for (const match of text.matchAll(expression)) {
    if (match[0] === "") continue;
    const start =
      encoding === "latin1" ? offset + match.index : byteOffset(bytes, match[0], end, text.slice(index, match.index));
    [index, end] = [match.index + match[0].length, start + Buffer.byteLength(match[0], encoding)];
    candidates.push({ start, end, pattern, rating: "high", basis: "custom" });
  }
  return candidates;
}

/** Bytes that are not UTF-8 decode to a character of another length, so the match is looked up, not computed. */
function byteOffset(bytes: Buffer, match: string, from: number, skipped: string): number {
  return Math.max(bytes.indexOf(match, from + skipped.length), from);
}

/** The most ways to match at one offset that a pattern may have, and still be run without the deadline's thread. */
const MOST_WAYS = 200;

/** True of most patterns for tokens: no repeated group, few choices, and an open length only at the very end. */
function cannotBacktrack({ source }: RegExp): boolean {
  const skeleton = source
    .replace(/\\[^\dk]|\[(?:\\.|[^\]\\])*\]/g, "x")
    .replaceAll("(?:", "(")
    .replace(/(?<!\))(?:[*+]|\{\d{1,3},\})$/, "");
  if (/[*+\\]|\(\?|\)\{|,\}|\d{4}[,}]/.test(skeleton)) return false;
  const choices = [...skeleton.matchAll(/[|?]|\{(\d+),(\d+)\}/g)];
  return choices.reduce((ways, [, least = 0, most = 1]) => ways * (Number(most) - Number(least) + 1), 1) <= MOST_WAYS;
}

const runner = once(() => {
  const { Script, createContext } = process.getBuiltinModule("node:vm");
  return { script: new Script("work()"), context: createContext() };
});

function underDeadline(name: string, work: () => Candidate[]): Candidate[] {
  const { script, context } = runner();
  try {
    return script.runInContext(Object.assign(context, { work }), { timeout: DEADLINE_MS });
  } catch (cause) {
    // The error is made in the other context, so it is no instance of this one's Error.
    if (Object(cause).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw cause;
    throw new UserError(`The secret pattern "${name}" did not finish within ${DEADLINE_MS / 1000} seconds.`, {
      hint: "It backtracks too much. Under guard.secret_patterns, take out nested repetition such as (a+)+, and bound the rest.",
      cause,
    });
  }
}
