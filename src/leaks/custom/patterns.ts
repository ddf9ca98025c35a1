// The team's patterns and allowlists, as the scanner uses them.
import { fingerprint } from "../../findings/fingerprint.ts";
import { type Allowlisted, type AllowlistTest, allowlistsOf } from "../../policy/allowlists.ts";
import { EVERY_PATTERN, findsSecrets, type UserPattern } from "../../support/pattern.ts";
import type { Candidate, Finder } from "../candidate.ts";
import type { Leak } from "../leak.ts";
import { plainText } from "../lines.ts";
import { customFinder, hasKeyword, linesOf, type Rule, toRule } from "./find.ts";
import { patternsFor } from "./gitleaks-ids.ts";

/** The name that a value is assigned to, as in `api_key = "`. gitleaks counts it as part of the match. */
const NAME_BEFORE = /[\w.-]{1,50}[\s"']{0,4}[:=>]{1,3}[\s"'`]{0,4}$/;

export class CustomPatterns {
  readonly find: Finder;
  readonly #rules: readonly Rule[];
  /** The entries that only hold allowlists. */
  readonly #shared: readonly UserPattern[];
  readonly #allowlistsOfBuiltIn = new Map<string, AllowlistTest>();

  constructor(patterns: readonly UserPattern[]) {
    this.#shared = patterns.filter((pattern) => !findsSecrets(pattern));
    const forAll = allowlistsOf(this.#shared.filter(({ name }) => name === EVERY_PATTERN));
    this.#rules = patterns.filter(findsSecrets).map((pattern) => {
      const own = allowlistsOf([pattern]);
      return toRule(pattern, (target) => [...own(target), ...forAll(target)]);
    });
    this.find = customFinder(this.#rules);
  }

  /** A pattern with a path and no regex is about the whole file. Its leak is empty, so nothing is masked. */
  findByPath(content: Buffer, path: string): Leak[] {
    const matches = this.#rules
      .filter((rule) => !rule.regex && !rule.pattern.skip_report && path !== "" && rule.path?.test(path))
      .filter(({ pattern: { keywords } }) => !keywords || hasKeyword(content.toString().toLowerCase(), keywords))
      .map(({ pattern, allowlists }) => ({ name: pattern.name, allowlisted: allowlists({ path }) }));
    if (matches.length === 0) return [];
    const place = { line: 1, matchLine: 0, start: 0, end: 0 };
    return [{ ...place, severity: "high", digest: fingerprint(path), excused: false, ...applyAllowlists(matches) }];
  }

  /** The names of the patterns that found a secret, and the allowlist that covers it, if any does. */
  judge(merged: Candidate, content: Buffer, path: string): Judged {
    return applyAllowlists(
      [merged, ...(merged.others ?? [])].map((candidate) => ({
        name: candidate.pattern,
        allowlisted: candidate.custom?.allowlisted ?? this.#judgeBuiltIn(candidate, content, path),
      })),
    );
  }

  #judgeBuiltIn(candidate: Candidate, content: Buffer, path: string): Allowlisted[] {
    if (this.#shared.length === 0) return [];
    const { pattern, start, basis } = candidate;
    const test =
      this.#allowlistsOfBuiltIn.get(pattern) ??
      allowlistsOf(this.#shared.filter(({ name }) => name === EVERY_PATTERN || patternsFor(name).includes(pattern)));
    this.#allowlistsOfBuiltIn.set(pattern, test);

    const lines = linesOf(content, candidate);
    const secret = plainText(content, candidate);
    const before = plainText(content, { start: Math.max(lines.start, start - 64), end: start });
    const name = (basis === "context" && NAME_BEFORE.exec(before)?.[0]) || "";
    return test({
      path,
      texts: { secret, match: name + secret, line: content.toString("utf8", lines.start, lines.end) },
    });
  }
}

type Judged = Pick<Leak, "patterns" | "allowlisted">;

/** A secret is excused only if each pattern that found it has an allowlist for it. If not, it is reported under those that have none. */
function applyAllowlists(matches: readonly { name: string; allowlisted: readonly Allowlisted[] }[]): Judged {
  const namesOf = (some: typeof matches): string[] => [...new Set(some.map(({ name }) => name))];
  const holdsIn = (commit?: string) => (each: Allowlisted) => each.commits?.includes(commit ?? "") ?? true;
  const standing = matches.filter(({ allowlisted }) => !allowlisted.some(holdsIn()));
  if (standing.length === 0)
    return { patterns: namesOf(matches), allowlisted: matches[0]?.allowlisted.find(holdsIn()) };

  const inSomeCommits = standing[0]?.allowlisted ?? [];
  const commits = inSomeCommits
    .flatMap((each) => each.commits ?? [])
    .filter((commit) => standing.every(({ allowlisted }) => allowlisted.some(holdsIn(commit))));
  const [first] = inSomeCommits;
  return { patterns: namesOf(standing), ...(first && commits.length > 0 && { allowlisted: { ...first, commits } }) };
}
