import path from "node:path";
import ignore from "ignore";
import { UserError } from "../support/errors.ts";
import type { PathFilter } from "./filters.ts";
import { isOutside, pathFromRoot, type Standpoint } from "./typed-path.ts";

/** Takes a path from the repository's root. */
export type PathMatcher = (file: string) => boolean;

interface Reading {
  readonly literals: readonly string[];
  readonly glob?: string;
  readonly isExplicit: boolean;
}

/**
 * A literal path counts from where the user stands and, failing that, from the root; a glob is read as a line of a
 * .gitignore in either place. Without a standpoint, everything counts from the root.
 */
export function pathMatcher(filter: PathFilter, from: Standpoint = { root: "/", prefix: "" }): PathMatcher {
  const { files = [], dirs = [], excludeFiles = [], excludeDirs = [] } = filter;
  const isIncluded = files.length + dirs.length === 0 ? () => true : anyOf(files, dirs, from);
  const isExcluded = anyOf(excludeFiles, excludeDirs, from);
  return (file) => isIncluded(file) && !isExcluded(file);
}

/** Matches as the lines of a .gitignore at the root would, in exact letter case. */
export function gitignoreMatcher(lines: string | readonly string[]): PathMatcher {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
  return (file) => rules.ignores(file);
}

/** `a/` and `a/b/` for `a/b/c`. */
export function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
}

function anyOf(files: readonly string[], dirs: readonly string[], from: Standpoint): PathMatcher {
  const readings = [...files.map((file) => read(file, from, "")), ...dirs.map((dir) => read(dir, from, "/"))];
  // A set, since a hook manager may name every staged file.
  const literals = new Set(readings.flatMap(({ literals }) => literals.map((literal) => `${literal}/`)));
  const fromRoot = gitignoreMatcher(readings.flatMap(({ glob }) => glob ?? []));
  const fromHere = gitignoreMatcher(readings.flatMap(({ glob, isExplicit }) => (isExplicit ? [] : (glob ?? []))));
  return (file) =>
    ["/", ...foldersAbove(`${file}/`)].some((place) => literals.has(place)) ||
    fromRoot(file) ||
    (from.prefix !== "" && file.startsWith(from.prefix) && fromHere(file.slice(from.prefix.length)));
}

/** What a typed path may mean. An explicit one, absolute or starting with a dot, has only one starting point. */
function read(typed: string, { root, prefix }: Standpoint, suffix: "" | "/"): Reading {
  const text = typed.replaceAll(path.sep, "/");
  const [fromHere, fromRoot] = [pathFromRoot({ root, prefix }, text), pathFromRoot({ root, prefix: "" }, text)];
  // A leading slash that does not lead into the repository anchors a glob.
  if (text === "" || (isOutside(fromHere) && !text.startsWith("/"))) {
    throw new UserError(`The path "${typed}" is not in this repository.`, { hint: `Name a path under ${root}.` });
  }
  const isExplicit = (path.isAbsolute(text) && !isOutside(fromRoot)) || /^\.\.?(\/|$)/.test(text);
  // On macOS, Tab may complete an accented letter as two characters where git has stored one.
  const literals = (isExplicit ? [fromHere] : [fromHere, fromRoot]).flatMap((name) => [name, name.normalize()]);
  if (!/[*?[]/.test(text) && !isOutside(fromHere)) return { literals, isExplicit };

  const glob = isExplicit ? `/${fromHere}` : text.replace(/\/$/, "").replace(/^[!#]/, "\\$&");
  // `dir/**` already means all that is inside.
  return { literals, isExplicit, glob: glob.endsWith("**") ? glob : glob + suffix };
}
