import path from "node:path";
import ignore from "ignore";
import { UserError } from "../support/errors.ts";
import type { PathFilter } from "./filters.ts";
import type { Repository } from "./repository.ts";

/** Takes a path from the repository's root. */
export type PathMatcher = (file: string) => boolean;

type Standpoint = Pick<Repository, "root" | "prefix">;

/**
 * A literal path counts from where the user stands and, failing that, from the root; a glob is read as a line of a
 * .gitignore in either place. Without a standpoint, everything counts from the root.
 */
export function pathMatcher(filter: PathFilter, from: Standpoint = { root: "/", prefix: "" }): PathMatcher {
  const matchers = (files: readonly string[] = [], dirs: readonly string[] = []): PathMatcher[] => [
    ...files.map((file) => matcherFor(file, from, "")),
    ...dirs.map((dir) => matcherFor(dir, from, "/")),
  ];
  const included = matchers(filter.files, filter.dirs);
  const excluded = matchers(filter.excludeFiles, filter.excludeDirs);
  return (file) =>
    (included.length === 0 || included.some((matches) => matches(file))) && !excluded.some((matches) => matches(file));
}

/** Matches as the lines of a .gitignore at the root would, in exact letter case. */
export function gitignoreMatcher(lines: string | readonly string[]): PathMatcher {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
  return (file) => rules.ignores(file);
}

function matcherFor(typed: string, { root, prefix }: Standpoint, suffix: "" | "/"): PathMatcher {
  const text = typed.replaceAll(path.sep, "/");
  const fromRoot = path.relative(root, path.resolve(root, text));
  const fromHere = path.relative(root, path.resolve(root, prefix, text));
  const isAbsolute = path.isAbsolute(text) && !isOutside(fromRoot);
  if (text === "" || (isOutside(fromHere) && !text.startsWith("/"))) {
    throw new UserError(`The path "${typed}" is not in this repository.`, { hint: `Name a path under ${root}.` });
  }

  const isExplicit = isAbsolute || /^\.\.?(\/|$)/.test(text);
  const literals = (isExplicit ? [fromHere] : [fromHere, fromRoot]).map((place) => place.replaceAll(path.sep, "/"));
  const isLiteral: PathMatcher = (file) =>
    literals.some((literal) => literal === "" || file === literal || file.startsWith(`${literal}/`));
  if (!/[*?[]|^\//.test(text)) return isLiteral;

  const glob = isExplicit ? `/${literals[0]}` : text.replace(/\/$/, "").replace(/^[!#]/, "\\$&");
  // `dir/**` already means all that is inside.
  const matchesGlob = gitignoreMatcher(glob.endsWith("**") ? glob : glob + suffix);
  const matchesHere: PathMatcher = (file) =>
    !isExplicit && file.startsWith(prefix) && matchesGlob(file.slice(prefix.length));
  return (file) => isLiteral(file) || matchesGlob(file) || matchesHere(file);
}

function isOutside(relative: string): boolean {
  return relative.split(path.sep)[0] === ".." || path.isAbsolute(relative);
}
