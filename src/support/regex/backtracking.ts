// JavaScript's engine, for a pattern that Go's cannot run. It may backtrack without end, so it has a deadline.
import { errorMessage, UserError } from "../errors.ts";
import { escapeRegExp } from "../pattern.ts";
import type { Engine, Group, Match } from "./regex.ts";
import { TOKEN } from "./tokens.ts";

/** For one window of a file, which a sound pattern gets through in under a millisecond. */
const DEADLINE_MS = 2000;

export function backtrackingEngine(source: string, name: string): Engine {
  const expression = compile(source);
  const { Script, createContext } = process.getBuiltinModule("node:vm");
  const [script, context] = [new Script("work()"), createContext()];
  return {
    // With an empty choice added it matches anything, which shows its groups.
    groupCount: (new RegExp(`|${expression.source}`, expression.flags).exec("")?.length ?? 1) - 1,
    matchAll(utf8) {
      try {
        context.work = () => findMatches(expression, utf8);
        return script.runInContext(context, { timeout: DEADLINE_MS });
      } catch (cause) {
        // The error is made in the other context, so it is no instance of this one's Error.
        if (Object(cause).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw cause;
        throw new UserError(`The secret pattern "${name}" did not finish within ${DEADLINE_MS / 1000} seconds.`, {
          hint: "It backtracks too much. Write it without lookaround and backreferences, and it runs in linear time.",
          cause,
        });
      }
    },
  };
}

function findMatches(expression: RegExp, bytes: Buffer): Match[] {
  // Only a pattern that speaks of other characters needs more than the bytes.
  const encoding = expression.unicode || /[^ -~]|\\u/.test(expression.source) ? "utf8" : "latin1";
  const text = bytes.toString(encoding);
  let [doneIndex, doneOffset] = [0, 0];
  return [...text.matchAll(expression)].map(({ 0: whole, index, indices = [] }) => {
    // Bytes that are not UTF-8 decode to a character of another length, so the match is looked up, not computed.
    const start = Math.max(bytes.indexOf(whole, doneOffset + index - doneIndex, encoding), doneOffset);
    const offsetOf = (at: number): number => start + Buffer.byteLength(text.slice(index, at), encoding);
    const toGroup = ([from, to]: [number, number]): Group => ({ start: offsetOf(from), end: offsetOf(to) });
    [doneIndex, doneOffset] = [index + whole.length, offsetOf(index + whole.length)];
    return [{ start, end: doneOffset }, ...indices.slice(1).map((range) => range && toGroup(range))];
  });
}

/** Go's syntax may be mixed in. A flag such as `(?i)` then holds for the whole pattern, wherever it stands. */
function compile(source: string): RegExp {
  const flags = new Set("dgm");
  try {
    const translated = source.replace(TOKEN, (token) => translate(token, flags));
    return new RegExp(translated, [...flags].join(""));
  } catch (error) {
    throw new SyntaxError(errorMessage(error).split(": ").at(-1)?.toLowerCase());
  }
}

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: "\\x00-\\x7f",
  blank: "\\t ",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-\\/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

const CLASS_PIECE = /\[:\w+:\]|\\(?:[pPx]\{[^}]*\}|[pP].|.)|(?<=^\[\^?)\]/gs;
const ANCHORS: Readonly<Record<string, string>> = { "\\A": "^", "\\z": "$" };

function translate(token: string, flags: Set<string>): string {
  if (token.startsWith("(?P<")) return token.replace("P", "");
  if (/^\(\?[ims-]+[):]/.test(token)) {
    for (const flag of /[ims]*/y.exec(token.slice(2))?.[0] ?? "") flags.add(flag);
    return token.endsWith(":") ? "(?:" : "";
  }
  if (token.startsWith("\\Q")) return escapeRegExp(token.slice(2).replace(/\\E$/, ""));
  if (token.startsWith("[")) return token.replace(CLASS_PIECE, (inner) => translateAtom(inner, flags));
  return ANCHORS[token] ?? translateAtom(token, flags);
}

function translateAtom(atom: string, flags: Set<string>): string {
  if (atom === "]") return "\\]";
  if (atom.startsWith("[:")) {
    const members = POSIX_CLASSES[atom.slice(2, -2)];
    if (members === undefined) throw new SyntaxError("Unknown character class");
    return members;
  }
  const [, kind, argument] = /^\\([pP]|x(?=\{))\{?([^}]+)/.exec(atom) ?? [];
  // Under the `u` flag only syntax may be escaped, while Go lets any punctuation be.
  if (argument === undefined) return /^\\[ -/:-@[-`{-~]$/.test(atom) ? `\\x${atom.charCodeAt(1).toString(16)}` : atom;
  flags.add("u");
  if (kind === "x") return `\\u{${argument}}`;
  return `\\${kind}{${/^[A-Z][a-z]{2,}$/.test(argument) ? `Script=${argument}` : argument}}`;
}
