// The places in a file that declare or use given names.
import type { Declaration } from "../../syntax/outline.ts";
import { isImport, type Word, wordsOf } from "../../syntax/words.ts";
import { functionAround, type SourceFile } from "./source-file.ts";

export type Use = "declares" | "sets" | "calls" | "uses" | "imports" | "documents";

export interface Mention {
  readonly name: string;
  readonly file: SourceFile;
  readonly line: number;
  readonly use: Use;
  readonly declaration?: Declaration;
}

/** Uses of a name within so many lines of one function count as one, since one excerpt shows them all. */
const SAME_PLACE_LINES = 8;
const USES = { call: "calls", write: "sets", read: "uses", key: "uses" } as const;

export function mentionsIn(file: SourceFile, names: ReadonlySet<string>): Mention[] {
  const mentions = file.declarations
    .filter(({ name }) => names.has(name))
    .map(
      (declaration): Mention => ({
        name: declaration.name,
        file,
        line: declaration.line,
        use: "declares",
        declaration,
      }),
    );
  const headings = new Set(mentions.map(({ name, line }) => `${line} ${name}`));
  const nameOf = (word: string): string => file.aliases.get(word) ?? word;
  const lastSeen = new Map<string, number>();
  for (const [index, code] of file.code.entries()) {
    if (!code.match(/[\w\x80-\uffff]+/g)?.some((word) => names.has(nameOf(word)))) continue;
    for (const word of wordsOf(code).filter(({ text }) => names.has(nameOf(text)))) {
      const [name, line, use] = [nameOf(word.text), index + 1, useOf(word, code, file)];
      const last = lastSeen.get(`${use} ${name}`) ?? -Infinity;
      const isRepeat = line - last < SAME_PLACE_LINES && functionAround(file, last) === functionAround(file, line);
      if (!use || isRepeat || headings.has(`${line} ${name}`)) continue;
      lastSeen.set(`${use} ${name}`, line);
      mentions.push({ name, file, line, use });
    }
  }
  return mentions;
}

function useOf(word: Word, code: string, { language }: SourceFile): Use | undefined {
  if (language.family === "prose") return isNamedInProse(word.text, code) ? "documents" : undefined;
  return isImport(code) ? "imports" : USES[word.use];
}

/** An ordinary word counts only where it is marked as code, or leads a heading, a list item or a table's row. */
function isNamedInProse(name: string, line: string): boolean {
  return /[a-z][A-Z]|\w_\w/.test(name) || new RegExp(`(\`[\\w.-]*|--|^[\\s#*|-]+)${name}\\b`).test(line);
}
