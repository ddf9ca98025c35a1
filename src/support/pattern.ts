// Users' patterns, in JavaScript's syntax or Go's.
import { errorMessage, UserError } from "./errors.ts";

export interface UserPattern {
  name: string;
  regex: string;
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

/** A quotation, an escape, a character class, a flag group, or a Go-style group name. */
const PIECE =
  /\\Q.*?(?:\\E|$)|\\(?:[pPx]\{[^}]*\}|[pP].|.)|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?[ims]*-?[ims]+[):]|\(\?P</gs;
const CLASS_PIECE = /\[:\w+:\]|\\(?:[pPx]\{[^}]*\}|[pP].|.)|(?<=^\[\^?)\]/gs;
const ANCHORS: Readonly<Record<string, string>> = { "\\A": "^", "\\z": "$" };

/**
 * A global expression in which `^` and `$` match at every line. A flag such as `(?i)` holds for the whole pattern
 * wherever it stands, which can only widen what is found.
 */
export function compilePattern({ name, regex }: UserPattern): RegExp {
  const flags = new Set("gm");
  let expression: RegExp;
  try {
    const source = regex.replace(PIECE, (piece) => translate(piece, flags));
    expression = new RegExp(source, [...flags].join(""));
  } catch (cause) {
    // The engine's message quotes the pattern, which may spell out a secret.
    const reason = errorMessage(cause).split(": ").at(-1)?.toLowerCase();
    throw new UserError(`The secret pattern "${name}" is not a valid regular expression: ${reason}.`, {
      hint: "Correct its regex under guard.secret_patterns.",
    });
  }
  return expression;
}

function translate(piece: string, flags: Set<string>): string {
  if (piece === "(?P<") return "(?<";
  if (piece.startsWith("(?")) {
    for (const flag of /[ims]*/y.exec(piece.slice(2))?.[0] ?? "") flags.add(flag);
    return piece.endsWith(":") ? "(?:" : "";
  }
  if (piece.startsWith("\\Q")) return escapeRegExp(piece.slice(2).replace(/\\E$/, ""));
  if (piece.startsWith("[")) return piece.replace(CLASS_PIECE, (inner) => translateAtom(inner, flags));
  return ANCHORS[piece] ?? translateAtom(piece, flags);
}

function translateAtom(atom: string, flags: Set<string>): string {
  if (atom === "]") return "\\]";
  if (atom.startsWith("[:")) {
    const members = POSIX_CLASSES[atom.slice(2, -2)];
    if (members === undefined) throw new SyntaxError("Unknown character class");
    return members;
  }
  const [, kind, argument] = /^\\([pPx])\{?([^}]+)/.exec(atom) ?? [];
  // Under the `u` flag only syntax may be escaped, while Go lets any punctuation be.
  if (argument === undefined) return /^\\[ -/:-@[-`{-~]$/.test(atom) ? `\\x${atom.charCodeAt(1).toString(16)}` : atom;
  flags.add("u");
  if (kind === "x") return `\\u{${argument}}`;
  return `\\${kind}{${/^[A-Z][a-z]{2,}$/.test(argument) ? `Script=${argument}` : argument}}`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}
