// The names on a line of code and how each is used, in any language. It reads punctuation, and needs no grammar.
import type { Language } from "./languages.ts";

export interface Word {
  readonly text: string;
  /** A `key` is in a string without spaces, such as "user.created". */
  readonly use: "call" | "write" | "read" | "key";
  /** It follows `.`, `->`, `::`, `@` or `#`. */
  readonly isMember: boolean;
  /** The word before a member: the `cart` of `cart.total`. */
  readonly receiver: string | undefined;
}

/** The rest of a longer line is data or generated code. */
const LONGEST_LINE = 500;

const STRINGS = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"|`[^`\n]*`/.source;
const SINGLE_QUOTED = /'(?:[^'\\\n]|\\.)*'/.source;
/** In Rust a lone apostrophe starts a lifetime. */
const CHARACTER = /'(?:[^'\\\n]|\\.)'/.source;
const HEREDOC = /<<[-~]?["']?([A-Z_]{2,})\b[\s\S]*?(?:\n[ \t]*\1\b|$)/g;
/** The later lines of a string continue its statement. They get this indent, so that they end no block. */
const CONTINUATION_INDENT = "\t".repeat(16);
const COMMENTS = {
  "//": /(?<![\\:])\/\/.*|(?<![\w*\\/])\/\*[\s\S]*?(?:\*\/|$)|<!--[\s\S]*?(?:-->|$)/.source,
  "#": /(?<!\S)#.*/.source,
  "--": /--.*/.source,
};

/** The same lines without their comments, and without the sentences in their strings. */
export function codeOf(lines: readonly string[], { family, comment }: Language): string[] {
  const cut = lines.map((line) => line.slice(0, LONGEST_LINE));
  if (family === "prose") return cut;
  const tokens = new RegExp(`(${STRINGS}|${family === "rust" ? CHARACTER : SINGLE_QUOTED})|${COMMENTS[comment]}`, "g");
  const code = cut.join("\n").replace(tokens, (token, string: string | undefined) => {
    if (string === undefined) return token.replace(/[^\n]+/g, "");
    if (string.includes("\n")) return string.replace(/[^\n]+/g, "") + CONTINUATION_INDENT;
    // What stands in braces is code that the string interpolates.
    return /[\s{]/.test(string) ? `"" ${(string.match(/(?<=\{)[^{}]+(?=\})/g) ?? []).join(", ")}`.trim() : string;
  });
  const hasHeredocs = /^(ruby|shell|perl)$/.test(family);
  const indented = (heredoc: string): string => heredoc.replaceAll("\n", `\n${CONTINUATION_INDENT}`);
  return (hasHeredocs ? code.replace(HEREDOC, indented) : code).split("\n");
}

const WORD = /(?<![\w\x80-\uffff])[A-Za-z_\x80-\uffff][\w\x80-\uffff]*/g;
const KEY = /"[^"\s]+"|'[^'\s]+'|`[^`\s]+`/g;
const CALLED = /^[!?]?\s*(<[\w\s,.<>[\]]*>)?\(/;
const ASSIGNED = /^["']?\]?(\[[^\]]*\])*\s*(([-+*/%&|^:]|<<|>>|\|\||&&|\?\?)?=(?![=>~])|\+\+|--)/;
const MUTATED = /^(\.|->)(push|pop|append|add|insert|put|set|store|delete|remove|clear|reset|update|extend|splice)/i;

/** `code` is a line from `codeOf`. */
export function wordsOf(code: string): Word[] {
  const keys = [...code.matchAll(KEY)];
  return [...code.matchAll(WORD)].map(({ 0: text, index }, at, words) => {
    const [before, after] = [code.slice(Math.max(0, index - 3), index), code.slice(index + text.length)];
    const isKey = keys.some((key) => key.index < index && index < key.index + key[0].length);
    const isWritten = ASSIGNED.test(after) || MUTATED.test(after) || /(\+\+|--)$/.test(before);
    const use = isWritten ? "write" : isKey ? "key" : CALLED.test(after) ? "call" : "read";
    const isMember = /((?<!\.)\.|->|::\$?|[@#])$/.test(before);
    return { text, use, isMember: isMember || isKey, receiver: isMember ? words[at - 1]?.[0] : undefined };
  });
}

const WORDS_OF_LANGUAGES = new Set(
  `abstract and any as assert async auto await begin bool boolean break byte case catch chan char class const constexpr
  continue crate def default defer defined define del do double dyn elif else elseif elsif end endif ensure enum err
  error except export extends extern false False final finally float fn for foreach from fun func function global go
  goto if ifdef ifndef impl implements import in include inline instanceof int int32 int64 interface internal is
  isinstance isset lambda len let long loop match mod mut namespace new nil None not null NULL nullptr number object of
  or override package pass php private protected pub public raise range readonly require rescue return self Self short
  signed sizeof static str string String struct super switch then this throw throws trait true True TRUE FALSE try type
  typedef typeof uint undefined union unknown unless unsigned until use using val var virtual void volatile when where
  while with yield`.split(/\s+/),
);

export function isKeyword(word: string): boolean {
  return WORDS_OF_LANGUAGES.has(word);
}

export function isImport(code: string): boolean {
  return /^\s*(import\b|from\s+\S+\s+import\b|(pub\s+)?use\s|using\s+(static\s+)?[\w.]+;|#\s*include\b|package\s|export\s*\{)|\brequire\(/.test(
    code,
  );
}
