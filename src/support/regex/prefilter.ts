// Reads from a regular expression what any match must contain, so that most text is ruled out without the engine.
import { escapeRegExp } from "../pattern.ts";
import { TOKEN } from "./tokens.ts";

const FLAGS = /^\(\?[imsU-]*\)$|^\\Q(?:\\E)?$/;
const LOOKAROUND = /^\(\?<?[=!]/;
const REPEAT = /^(?:[*+?]|\{\d.*)$/;
const LITERAL = /^(?:[\w !"#%&',/:;<=>@`~-]|\\[ -/:-@[-`{-~])$/;
/** A class that means the same in Go and in JavaScript. */
const PLAIN_CLASS = /^(?:\\[dw]|\[(?:\\[dw]|\w-\w|[\w+/=.])+(?:\\?-)?\])$/;
/** Enough to tell a token from a word that has its prefix, as "eslint-disable" has that of `INT-\d{10}`. */
const MOST_REPEATS = 16;

/** A literal text, and the expression for what must follow it. */
interface Branch {
  readonly literal: string;
  readonly tail: string;
}

/**
 * A JavaScript expression that, ignoring case, is found in every match of `source`. Each of its branches has a fixed
 * length, so it runs in linear time. Where nothing is certain, it matches any text.
 */
export function prefilterOf(source: string): string {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !FLAGS.test(token));
  return readChoice(tokens.reverse())
    .map(({ literal, tail }) => escapeRegExp(literal) + tail)
    .join("|");
}

/** Each reader takes its tokens off the end of `rest`. This one also takes the closing parenthesis. */
function readChoice(rest: string[]): Branch[] {
  const branches = readSequence(rest);
  while (rest.pop() === "|") branches.push(...readSequence(rest));
  return branches;
}

function readSequence(rest: string[]): Branch[] {
  let best = [{ literal: "", tail: "" }];
  let literal = "";
  while (rest.length > 0 && rest.at(-1) !== "|" && rest.at(-1) !== ")") {
    const token = rest.pop() ?? "";
    const inGroup = token.startsWith("(") ? readChoice(rest) : undefined;
    const isCertain = !REPEAT.test(rest.at(-1) ?? "") && !LOOKAROUND.test(token);
    literal = isCertain && LITERAL.test(token) ? literal + token.slice(-1).toLowerCase() : "";
    const branches = (isCertain && inGroup) || [{ literal, tail: peekTail(rest) }];
    if (shortest(branches) > shortest(best)) best = branches;
  }
  return best;
}

/** The class that comes next, as often as it must. */
function peekTail(rest: readonly string[]): string {
  const [next = "", repeat = "", outerRepeat = ""] = rest.slice(-3).reverse();
  if (!PLAIN_CLASS.test(next)) return "";
  if (!REPEAT.test(repeat)) return next;
  const least = repeat === "+" ? 1 : Number.parseInt(repeat.slice(1), 10);
  return least > 0 && !REPEAT.test(outerRepeat) ? `${next}{${Math.min(least, MOST_REPEATS)}}` : "";
}

function shortest(branches: readonly Branch[]): number {
  return branches.reduce((least, { literal }) => Math.min(least, literal.length), Number.POSITIVE_INFINITY);
}
