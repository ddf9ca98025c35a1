// Chooses the code around and behind a change: its functions in full, then what declares or uses its names.
import { isImport } from "../../syntax/words.ts";
import type { DiffLine, FilePatch } from "../diff/patch.ts";
import { anchorsOf, mayBeRelated } from "./closeness.ts";
import { type Excerpt, importLines, linesAround } from "./excerpts.ts";
import { type ChangedFile, editedLines, heaviest, type Name, namesIn, usedOn } from "./names.ts";
import { fitting, type Passage } from "./passages.ts";
import { bestFirst, type Candidate, copiesOf, type IsShown, Ranking } from "./rank.ts";
import { functionAround, type SourceFile, sourceReader } from "./source-file.ts";
import type { View } from "./view.ts";

export interface Search {
  readonly parts: readonly Patches[];
  readonly otherEdits: OtherEdits;
  /** The most for each part. */
  readonly bytes: number;
}

/** The edited lines of files that go out with the change, but are not under review. */
export type OtherEdits = ReadonlyMap<string, readonly number[]>;

/** A small change gets less than the whole budget. */
const BASE_BYTES = 18_000;
const BYTES_PER_CHANGED_LINE = 1500;
/** Each changed function gets the first extent before any gets the next, so that a long one starves no other. */
const EXTENTS = [
  { longest: 60, reach: 20 },
  { longest: 200, reach: 50 },
  { longest: 500, reach: 100 },
];
/** So many of the best excerpts are followed one step further, at this share of their score. */
const FOLLOWED = 12;
const SECOND_STEP = 0.45;
const OTHER_EDIT_SCORE = 0.6;
const IMPORTS_SCORE = 0.4;
/** The changed files of one part are studied up to this many lines, counting both versions. */
const MOST_CHANGED_LINES = 200_000;

type Patches = readonly FilePatch[];

interface Subject {
  readonly changed: readonly ChangedFile[];
  readonly names: readonly Name[];
  readonly read: ReturnType<typeof sourceReader>;
}

/** The masked passages for each part of a change, the best first. The tree is scanned once for all parts. */
export async function findRelated(view: View, search: Search): Promise<Passage[][]> {
  const subjects: Subject[] = [];
  for (const patches of search.parts) subjects.push(await subjectOf(patches));
  const names = subjects.flatMap((subject) => subject.names);
  const origins = new Set(names.map(({ origin }) => origin));
  const words = [
    ...names.flatMap(({ text, isPrivate }) => (isPrivate ? [] : text)),
    ...[...origins].flatMap(anchorsOf),
  ];
  const ranking = new Ranking(await view.occurrences(new Set(words), view.paths().filter(mayBeRelated)));
  const found: Passage[][] = [];
  for (const subject of subjects) found.push(await passagesFor(view, ranking, subject, search));
  return found;
}

async function subjectOf(patches: Patches): Promise<Subject> {
  const read = sourceReader();
  const changed: ChangedFile[] = [];
  let room = MOST_CHANGED_LINES;
  for (const patch of patches) {
    const lines = patch.before.length + patch.after.length;
    // A sparse patch comes from a forge's API, without the rest of its file.
    if (patch.sparse || lines > room) continue;
    room -= lines;
    changed.push({ patch, file: await read(patch.path, patch.after) });
  }
  return { changed, read, names: namesIn(changed) };
}

async function passagesFor(
  view: View,
  ranking: Ranking,
  { changed, names, read }: Subject,
  { otherEdits, bytes }: Search,
): Promise<Passage[]> {
  const own = new Map(changed.map(({ file }) => [file.path, file]));
  const paths = new Set([...ranking.files(names), ...otherEdits.keys()]);
  const files = [...own.values()];
  for (const [path, lines] of await view.read([...paths].filter((path) => !own.has(path)))) {
    files.push(await read(path, lines));
  }

  const inDiff = new Map(changed.map(({ file, patch }) => [file, linesShown(patch)]));
  const isShown: IsShown = (file, line) => inDiff.get(file)?.has(line) ?? false;
  const changedLines = changed.flatMap(({ patch }) => patch.hunks.flat()).filter(({ kind }) => kind !== "context");
  const first = bestFirst(ranking.excerpts(names, files, isShown));
  const edits = files.flatMap((file) => editsIn(file, otherEdits.get(file.path) ?? []));
  const candidates = bestFirst([
    ...first,
    ...first.slice(0, FOLLOWED).flatMap((best) => ranking.excerpts(namesBehind(best), [best.file], isShown)),
    ...copiesOf(goneLines(changedLines), files, isShown),
    ...changed.flatMap(importsOf),
    ...edits,
  ]);
  const functions = EXTENTS.flatMap((extent) => changed.flatMap((file) => changedFunctions(file, extent)));

  const commits = new Map(changed.map(({ file, patch }) => [file, patch.commit?.id.slice(0, 10)]));
  const toPassage = ({ file, lines, reason }: Excerpt, isChangedFunction: boolean): Passage => ({
    ...{ path: file.path, commit: commits.get(file), reason, isChangedFunction },
    lines: lines.map((line) => [line, isShown(file, line) ? null : (file.lines[line - 1] ?? "")]),
  });
  const passages = [
    ...functions.map((each) => toPassage(each, true)),
    ...candidates.map((each) => toPassage(each, false)),
  ];
  const worthwhile = BASE_BYTES + BYTES_PER_CHANGED_LINE * (changedLines.length + edits.length);
  return fitting(passages, Math.min(bytes, worthwhile)).map((passage) => maskAgain(view, passage));
}

/** The changed files were masked before the view had learned the secrets of the others, and paths not at all. */
function maskAgain({ mask }: View, passage: Passage): Passage {
  const texts = mask(passage.lines.map(([, text]) => text).join("\n"), passage.path).split("\n");
  return {
    ...passage,
    path: mask(passage.path),
    reason: mask(passage.reason),
    lines: passage.lines.map(([line, text], index) => [line, text === null ? null : (texts[index] ?? "")]),
  };
}

function linesShown({ hunks }: FilePatch): Set<number> {
  return new Set(hunks.flat().flatMap(({ kind, newLine }) => (kind === "removed" ? [] : newLine)));
}

function changedFunctions({ patch, file }: ChangedFile, { longest, reach }: (typeof EXTENTS)[number]): Excerpt[] {
  let covered = 0;
  return editedLines(patch).flatMap((line) => {
    if (line <= covered || line > file.lines.length || patch.status === "added") return [];
    const around = functionAround(file, line);
    const isWhole = around && around.lastLine - around.line < longest;
    covered = isWhole ? around.lastLine : Math.min(around?.lastLine ?? line, line + reach / 2);
    const reason = around ? `changed function ${around.name}`.trim() : "around the change";
    return [{ file, lines: linesAround(file, line, longest, reach), reason }];
  });
}

/** In these languages no compiler finds a name that was never imported. */
function importsOf({ file }: ChangedFile): Candidate[] {
  const lines = /^(script|python|php)$/.test(file.language.family) ? importLines(file) : [];
  return lines.length > 0 ? [{ file, lines, reason: "the imports of this file", score: IMPORTS_SCORE }] : [];
}

function editsIn(file: SourceFile, edited: readonly number[]): Candidate[] {
  let covered = 0;
  return edited.flatMap((line) => {
    if (line <= covered) return [];
    const lines = linesAround(file, Math.min(line, file.lines.length));
    covered = lines.at(-1) ?? line;
    return [{ file, lines, reason: "changed in the same push, and reviewed earlier", score: OTHER_EDIT_SCORE }];
  });
}

/** The names for a second step, since an excerpt may be a mere wrapper: what a callee uses, or a caller's own name. */
function namesBehind({ file, lines, score, source }: Candidate): Name[] {
  if (!source) return [];
  const { name, mention } = source;
  const weight = Math.min(1, score) * SECOND_STEP;
  const caller = name.role === "changed" && mention.use === "calls" ? functionAround(file, mention.line) : undefined;
  if (caller) return [{ text: caller.name, role: "changed", weight, origin: file }];
  if (!mention.declaration || mention.declaration.kind === "type") return [];
  return heaviest(usedOn(file, lines, () => weight).map((used) => ({ ...used, role: "called" })));
}

/** The removed lines that did not just move. */
function goneLines(changedLines: readonly DiffLine[]): string[] {
  const textsOf = (wanted: DiffLine["kind"]): string[] =>
    changedLines.filter(({ kind }) => kind === wanted).map(({ text }) => text.trim());
  const added = new Set(textsOf("added"));
  return textsOf("removed").filter((text) => !added.has(text) && !isImport(text));
}
