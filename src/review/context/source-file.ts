// A masked file with what is known of its structure.
import { isIncludeGuard, outlineByIndentation } from "../../syntax/indentation.ts";
import { type Language, languageOf } from "../../syntax/languages.ts";
import { type Declaration, outlineByGrammar } from "../../syntax/outline.ts";
import { codeOf, isImport } from "../../syntax/words.ts";

export interface SourceFile {
  readonly path: string;
  readonly language: Language;
  readonly lines: readonly string[];
  /** The same lines without comments. */
  readonly code: readonly string[];
  readonly declarations: readonly Declaration[];
  /** For `import a as b`: from `b` to `a`. */
  readonly aliases: ReadonlyMap<string, string>;
  /** The lines of `#if`, `#else`, `#endif` and the like. */
  readonly conditionals: readonly number[];
}

/** Parsing is the slowest step. The files that come first get a grammar, and the rest are read by indentation. */
const MOST_PARSED_BYTES = 300_000;

export function sourceReader(): (path: string, lines: readonly string[]) => Promise<SourceFile> {
  let room = MOST_PARSED_BYTES;
  return async (path, lines) => {
    const language = languageOf(path);
    const text = lines.join("\n");
    if (!language.grammar || text.length > room) return readByIndentation(path, lines);
    room -= text.length;
    return { ...withoutOutline(path, lines), declarations: await outlineByGrammar(text, language.grammar) };
  };
}

export function readByIndentation(path: string, lines: readonly string[]): SourceFile {
  const file = withoutOutline(path, lines);
  return { ...file, declarations: file.language.family === "prose" ? [] : outlineByIndentation(file.code) };
}

function withoutOutline(path: string, lines: readonly string[]): Omit<SourceFile, "declarations"> {
  const language = languageOf(path);
  const code = codeOf(lines, language);
  const renamed = code
    .filter((line) => line.includes(" as ") && (isImport(line) || /^\s*\w+ as \w+,?$/.test(line)))
    .flatMap((line) => [...line.matchAll(/\b(\w+) as (\w+)/g)]);
  const aliases = new Map(renamed.map(([, name = "", alias = ""]) => [alias, name]));
  const conditionals = code.flatMap((line, index) =>
    /^\s*#\s*(if|el|endif)/.test(line) && !isIncludeGuard(code, index + 1) ? index + 1 : [],
  );
  return { path, language, lines, code, aliases, conditionals };
}

/** The declarations that hold a line, from the outermost in. */
export function declarationsAround({ declarations }: SourceFile, line: number): Declaration[] {
  return declarations.filter((declaration) => declaration.line <= line && line <= declaration.lastLine);
}

/** The innermost function with a name, since a callback is part of the function that passes it. */
export function functionAround(file: SourceFile, line: number): Declaration | undefined {
  const functions = declarationsAround(file, line).filter(({ kind }) => kind === "function");
  return functions.findLast((found) => found.name !== "" && found.lastLine > found.line) ?? functions[0];
}

export function lineNumbers(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, offset) => first + offset);
}
