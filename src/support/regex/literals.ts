// Reads from a regular expression what any match must contain, so that most text is ruled out without the engine.
import { TOKEN } from "./tokens.ts";

const FLAGS = /^\(\?[imsU-]*\)$|^\\Q(?:\\E)?$/;
const LOOKAROUND = /^\(\?<?[=!]/;
const REPEAT = /^(?:[*+?]|\{\d.*)$/;
const LITERAL = /^(?:[\w !"#%&',/:;<=>@`~-]|\\[ -/:-@[-`{-~])$/;

/** Lower-case texts of which every match holds at least one. Where nothing is certain, one of them is empty. */
export function requiredLiterals(source: string): string[] {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !FLAGS.test(token));
  return readChoice(tokens.reverse());
}

/** Each reader takes its tokens off the end of `rest`. This one also takes the closing parenthesis. */
function readChoice(rest: string[]): string[] {
  const literals = readSequence(rest);
  while (rest.pop() === "|") literals.push(...readSequence(rest));
  return literals;
}

function readSequence(rest: string[]): string[] {
  let best = [""];
  let run = "";
  while (rest.length > 0 && rest.at(-1) !== "|" && rest.at(-1) !== ")") {
    const token = rest.pop() ?? "";
    const inGroup = token.startsWith("(") ? readChoice(rest) : undefined;
    const isCertain = !REPEAT.test(rest.at(-1) ?? "") && !LOOKAROUND.test(token);
    run = isCertain && LITERAL.test(token) ? run + token.slice(-1).toLowerCase() : "";
    const literals = (isCertain && inGroup) || [run];
    if (shortest(literals) > shortest(best)) best = literals;
  }
  return best;
}

function shortest(texts: readonly string[]): number {
  return texts.reduce((least, { length }) => Math.min(least, length), Number.POSITIVE_INFINITY);
}
