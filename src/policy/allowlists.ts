// The allowlists of a pattern, with the meaning that gitleaks gives them.
import type { Excuse } from "../findings/excused.ts";
import type { Allowlist, UserPattern } from "../support/pattern.ts";
import { Regex } from "../support/regex/regex.ts";

/** What an allowlist is held against. With a path alone, the question is whether it covers the whole file. */
export interface Target {
  readonly path: string;
  readonly texts?: { readonly secret: string; readonly match: string; readonly line: string };
}

/** An allowlist that matched. A scan does not know which commit it reads, so `exceptions.ts` checks `commits`. */
export interface Allowlisted extends Excuse {
  /** It holds only in these commits. */
  readonly commits?: readonly string[];
}

export type AllowlistTest = (target: Target) => Allowlisted[];

export function allowlistsOf(patterns: readonly UserPattern[]): AllowlistTest {
  // Built on first use: a clean commit never asks.
  let tests: AllowlistTest[] | undefined;
  return (target) => {
    tests ??= patterns.flatMap(({ allowlists = [], gitleaks }) =>
      allowlists.map((list) => testOf(list, { by: gitleaks ? ".gitleaks.toml" : "secret_patterns" })),
    );
    return tests.flatMap((test) => test(target));
  };
}

function testOf(list: Allowlist, source: Excuse): AllowlistTest {
  const { commits = [], stopwords = [], regex_target = "secret" } = list;
  const paths = (list.paths ?? []).map((each) => new Regex(each));
  const regexes = (list.regexes ?? []).map((each) => new Regex(each));
  const always = { ...source, reason: list.description };
  const inCommits = commits.length > 0 ? [{ ...always, commits: commits.map((id) => id.toLowerCase()) }] : undefined;

  return ({ path, texts }) => {
    const secret = texts?.secret.toLowerCase();
    const outcomes = [
      anyOf(paths, (each) => each.test(path)),
      anyOf(regexes, (each) => texts !== undefined && each.test(texts[regex_target])),
      anyOf(stopwords, (word) => secret?.includes(word.toLowerCase()) ?? false),
    ];
    if (list.condition === "and") return outcomes.includes(false) ? [] : (inCommits ?? [always]);
    return outcomes.includes(true) ? [always] : (inCommits ?? []);
  };
}

/** Undefined when the allowlist has no test of this kind. */
function anyOf<Test>(tests: readonly Test[], passes: (test: Test) => boolean): boolean | undefined {
  return tests.length > 0 ? tests.some(passes) : undefined;
}
