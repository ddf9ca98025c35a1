// `guard.secret_allow`: an entry applies when all the fields that it has match.
import type { SecretAllowance } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import { gitignoreMatcher } from "../git/path-filter.ts";

type Subject = Pick<Finding, "file"> & Partial<Pick<Finding, "patterns" | "fingerprint">>;

/** Given a file alone, the result finds an entry that allows all of it. */
export function findSecretAllowance(
  allowances: readonly SecretAllowance[],
): (subject: Subject) => SecretAllowance | undefined {
  // Compiled on first use: a commit whose only findings are a review's never asks.
  let matchers: ((subject: Subject) => boolean)[] | undefined;
  return (subject) => {
    matchers ??= allowances.map(matcherOf);
    return allowances[matchers.findIndex((matches) => matches(subject))];
  };
}

function matcherOf({ path, pattern, fingerprint }: SecretAllowance): (subject: Subject) => boolean {
  const matchesPath = path === undefined ? undefined : gitignoreMatcher([path.replace(/^\.\//, "/")]);
  return (subject) =>
    (matchesPath === undefined || subject.file === path || matchesPath(subject.file)) &&
    (pattern === undefined || (subject.patterns ?? []).some((name) => isSame(name, pattern))) &&
    (fingerprint === undefined || isSame(subject.fingerprint ?? "", fingerprint));
}

function isSame(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}
