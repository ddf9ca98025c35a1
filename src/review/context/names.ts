// The names that a change turns on, each with a weight. Related code is the code that declares or uses them.
import { groupBy } from "../../support/group-by.ts";
import type { Declaration } from "../../syntax/outline.ts";
import { isImport, isKeyword, type Word, wordsOf } from "../../syntax/words.ts";
import type { DiffLine, FilePatch } from "../diff/patch.ts";
import { declarationsAround, functionAround, lineNumbers, readByIndentation, type SourceFile } from "./source-file.ts";

/** The change alters the name's declaration, calls it, sets it or reads it. */
export type Role = "changed" | "called" | "written" | "read";

export interface Name {
  readonly text: string;
  readonly role: Role;
  readonly weight: number;
  /** The file in which it was met. */
  readonly origin: SourceFile;
  readonly receiver?: string;
  /** Only its own file counts, as for a variable of an enclosing function. */
  readonly isPrivate?: boolean;
}

export interface ChangedFile {
  readonly patch: FilePatch;
  /** As it is after the change. */
  readonly file: SourceFile;
}

const WEIGHTS = {
  /** A declaration that was removed, or whose first line changed: its users were written for the old one. */
  signature: 1.6,
  body: 1,
  /** The type around a changed member, and a declaration that is all new. */
  owner: 0.5,
  /** A word on the added lines alone, or on the removed lines alone. */
  newWord: 1.2,
  /** A word on both: the line changed around it, or moved. */
  keptWord: 0.8,
  /** A word on the line that gives a changed line's variable its value, or on an import that was removed. */
  source: 0.6,
  counterpart: 0.5,
  nearby: 0.35,
  /** The factor for a word in a string, or a plain one that its file does not declare: it may not be the project's. */
  doubtful: 0.5,
};
const ROLES = { call: "called", write: "written", read: "read", key: "read" } as const;
const NEARBY_LINES = 10;
const MOST_NAMES = 200;
/** Names are taken from so many changed lines of a file. A longer change brings its own context. */
const MOST_LINES = 600;
const OPPOSITES =
  `init,setup,create,alloc,new:cleanup,deinit,teardown,destroy,free,dispose open:close start,begin:stop,end
  add,insert:remove,delete acquire:release lock:unlock connect:disconnect register:unregister subscribe:unsubscribe
  encode:decode encrypt:decrypt serialize:deserialize marshal:unmarshal read,load:write,save get:set`
    .split(/\s+/)
    .map((pair) => pair.split(":").map((side) => side.split(",")));
const CONSTRUCTOR = /^(constructor|__init__|__construct|initialize|init|new)$/;

/** The heaviest first. */
export function namesIn(changed: readonly ChangedFile[]): Name[] {
  const names = changed.filter(({ file }) => file.language.family !== "prose").flatMap(namesInFile);
  return heaviest(names).slice(0, MOST_NAMES);
}

/** Keeps the heaviest entry for each name and role. */
export function heaviest(names: readonly Name[]): Name[] {
  const best = new Map<string, Name>();
  for (const name of names.toSorted((a, b) => b.weight - a.weight)) {
    const key = `${name.role} ${name.text}`;
    if (name.text.length > 1 && !best.has(key)) best.set(key, name);
  }
  return [...best.values()];
}

function namesInFile({ patch, file }: ChangedFile): Name[] {
  const old = readByIndentation(patch.oldPath ?? patch.path, patch.before);
  const numbers = (side: SourceFile, kind: DiffLine["kind"], number: "oldLine" | "newLine"): number[] =>
    patch.hunks
      .flat()
      .flatMap((line) => (line.kind === kind && side.code[line[number] - 1]?.trim() ? line[number] : []))
      .slice(0, MOST_LINES);
  const [added, removed] = [numbers(file, "added", "newLine"), numbers(old, "removed", "oldLine")];
  const textsOn = (side: SourceFile, lines: readonly number[]): Set<string> =>
    new Set(lines.flatMap((line) => wordsOn(side, line).map(({ text }) => text)));
  const [addedWords, removedWords] = [textsOn(file, added), textsOn(old, removed)];
  const weigh = ({ text }: Word): number =>
    addedWords.has(text) && removedWords.has(text) ? WEIGHTS.keptWord : WEIGHTS.newWord;
  const existed = new Set(old.declarations.map(({ name }) => name));
  const ownTypes = new Set(file.declarations.filter(({ kind }) => kind === "type").map(({ name }) => name));

  const names = [
    ...added.flatMap((line) => changedAt(file, line, (name) => existed.has(name))),
    ...removed.flatMap((line) => changedAt(old, line, () => true)),
    ...[...new Set(added.map((line) => functionAround(file, line)))].flatMap((around) => counterpartsOf(file, around)),
    ...removed.flatMap((line) => importedOn(old, line)),
    ...usedOn(file, added, weigh),
    ...usedOn(old, removed, weigh),
    ...usedOn(file, sourcesOf(file, added), () => WEIGHTS.source),
    ...usedOn(file, linesNear(file, patch), () => WEIGHTS.nearby).filter(({ text }) => !ownTypes.has(text)),
  ];
  return names.map((name) => ({ ...name, origin: file }));
}

/** The declarations that a changed line is part of. */
function changedAt(file: SourceFile, line: number, existed: (name: string) => boolean): Name[] {
  const around = declarationsAround(file, line).filter(({ name }) => name !== "");
  return around.flatMap((declaration, index): Name[] => {
    const isInnermost = index === around.length - 1;
    const { name, kind } = declaration;
    if (kind === "type" && around.slice(index + 1).some((inner) => inner.kind === "function")) return [];
    const text = CONSTRUCTOR.test(name) ? (around[index - 1]?.name ?? name) : name;
    const own = isInnermost && declaration.line === line ? WEIGHTS.signature : WEIGHTS.body;
    const weight = existed(name) && (isInnermost || kind === "function") ? own : WEIGHTS.owner;
    return [{ text, role: "changed", weight, origin: file }];
  });
}

/** When an import is removed or replaced, its names are gone or mean something else in the rest of the file. */
function importedOn(file: SourceFile, line: number): Name[] {
  if (!isImport(file.code[line - 1] ?? "")) return [];
  return wordsOn(file, line)
    .filter(({ text, use }) => use !== "key" && !isKeyword(text))
    .map(({ text }) => ({ text, role: "changed", weight: WEIGHTS.source, origin: file, isPrivate: true }));
}

/** The opposites of a changed function in its file, such as `closePool` for `openPool`. They have to stay in step. */
function counterpartsOf(file: SourceFile, changed: Declaration | undefined): Name[] {
  const name = changed?.name.toLowerCase() ?? "";
  const opposites = OPPOSITES.flatMap(([ones = [], others = []]) => [
    ...ones.flatMap((one) => (name.includes(one) ? others.map((other) => name.replace(one, other)) : [])),
    ...others.flatMap((other) => (name.includes(other) ? ones.map((one) => name.replace(other, one)) : [])),
  ]);
  return file.declarations
    .filter((other) => other.kind === "function" && opposites.includes(other.name.toLowerCase()))
    .map((other) => ({ text: other.name, role: "called", weight: WEIGHTS.counterpart, origin: file, isPrivate: true }));
}

/** The names on these lines, but for the variables of the function that each line is in. */
export function usedOn(file: SourceFile, lines: readonly number[], weigh: (word: Word) => number): Name[] {
  const known = new Map<Declaration, ReadonlySet<string>>();
  const isLocalTo = (around: Declaration | undefined, { text, isMember }: Word): boolean => {
    if (!around || isMember) return false;
    const locals = known.get(around) ?? localsOf(file, around);
    known.set(around, locals);
    return locals.has(text);
  };
  return lines.flatMap((line) => {
    const code = file.code[line - 1] ?? "";
    if (isImport(code)) return [];
    const inner = functionAround(file, line);
    const outer = declarationsAround(file, line).find(({ kind }) => kind === "function");
    return wordsOn(file, line).flatMap((word): Name[] => {
      if ((!word.isMember && isKeyword(word.text)) || isLocalTo(inner, word)) return [];
      const isPrivate = isLocalTo(outer, word) || (file.language.family === "script" && code.includes(`#${word.text}`));
      const isDoubtful = word.use === "key" || (!isPrivate && isStray(file, word));
      const weight = weigh(word) * (isDoubtful ? WEIGHTS.doubtful : 1);
      const text = word.isMember ? word.text : (file.aliases.get(word.text) ?? word.text);
      return [{ text, role: ROLES[word.use], weight, origin: file, receiver: word.receiver, isPrivate }];
    });
  });
}

/** A plain lower-case word that its file does not declare, so most likely a local variable. In Ruby it is a call. */
function isStray({ declarations, language }: SourceFile, { text, use, isMember }: Word): boolean {
  const isPlain = use === "read" && !isMember && /^[a-z]+$/.test(text);
  return isPlain && language.family !== "ruby" && !declarations.some(({ name }) => name === text);
}

/** What comes before a word that is being declared: a keyword, a type, or the sign of a PHP variable. */
const DECLARING = /(\b(?!(?:return|case|in|of|else|await|new|not|and|or|if|is|global)\b)\w+[>\]]* +[*&]*|\$)$/;

/** The parameters of a function, and the variables that it declares. */
function localsOf(file: SourceFile, { name, line, lastLine }: Declaration): Set<string> {
  const shared = new Set(file.declarations.map((declaration) => declaration.name));
  const body = file.code.slice(line - 1, lastLine).join("\n");
  const signatureEnd = body.indexOf(")", body.indexOf(name));
  // Elsewhere, a plain assignment sets a variable that was declared further out.
  const declaresByAssigning = /^(python|ruby)$/.test(file.language.family)
    ? /^(, *\w+)* *(=(?!=)|in\b)/
    : /^(, *\w+)* *:=/;
  const locals = new Set<string>();
  for (const { 0: word, index } of body.matchAll(/(?<![\w.>@#])[a-z_]\w*\b(?!\s*\()/g)) {
    if (shared.has(word) || locals.has(word)) continue;
    const isAssigned = declaresByAssigning.test(body.slice(index + word.length, index + word.length + 40));
    if (index < signatureEnd || isAssigned || DECLARING.test(body.slice(Math.max(0, index - 40), index)))
      locals.add(word);
  }
  return locals;
}

/** The lines of the same function that assign the variables on these lines. */
function sourcesOf(file: SourceFile, lines: readonly number[]): number[] {
  return [...groupBy(lines, (line) => functionAround(file, line))].flatMap(([around, inside]) => {
    if (!around) return [];
    const words = inside.flatMap((line) => wordsOn(file, line));
    const variables = new Set(words.filter(({ isMember }) => !isMember).map(({ text }) => text));
    return lineNumbers(around.line, inside.at(-1) ?? 0).filter((line) =>
      wordsOn(file, line).some(({ text, use, isMember }) => use === "write" && !isMember && variables.has(text)),
    );
  });
}

/** The lines around each edit within its function, and the first line of its class, which names the parents. */
function linesNear(file: SourceFile, patch: FilePatch): number[] {
  const near = editedLines(patch).flatMap((line) => {
    const around = functionAround(file, line);
    if (!around) return [];
    const types = declarationsAround(file, line).filter(({ kind }) => kind === "type");
    const [first, last] = [Math.max(around.line, line - NEARBY_LINES), Math.min(around.lastLine, line + NEARBY_LINES)];
    return [...types.map((type) => type.line), ...lineNumbers(first, last)];
  });
  return [...new Set(near)];
}

/** Where the new file was edited. A removal counts at the line that now stands in its place. */
export function editedLines({ hunks }: FilePatch): number[] {
  const lines = hunks.flat().flatMap(({ kind, newLine }) => (kind === "context" ? [] : newLine));
  return [...new Set(lines)].slice(0, MOST_LINES);
}

function wordsOn({ code }: SourceFile, line: number): Word[] {
  return wordsOf(code[line - 1] ?? "");
}
