// `guard.secret_allow`: an entry applies when all the fields that it has match.
import type { SecretAllowance } from "../config/config.ts";
import type { Finding } from "../findings/finding.ts";
import { gitignoreMatcher } from "../git/path-filter.ts";

/** Given a file alone, tells whether an entry allows all of it. */
export type IsAllowed = (
  subject: Pick<Finding, "file"> & Partial<Pick<Finding, "patterns" | "fingerprint">>,
) => boolean;

export function allowanceMatcher(allowances: readonly SecretAllowance[]): IsAllowed {
  const matchers = allowances.map(({ path, pattern, fingerprint }): IsAllowed => {
    const matchesPath = path === undefined ? undefined : gitignoreMatcher([path.replace(/^\.\//, "/")]);
    return (subject) =>
      (matchesPath === undefined || subject.file === path || matchesPath(subject.file)) &&
      (pattern === undefined || (subject.patterns ?? []).some((name) => isSame(name, pattern))) &&
      (fingerprint === undefined || isSame(subject.fingerprint ?? "", fingerprint));
  });
  return (subject) => matchers.some((matches) => matches(subject));
}

function isSame(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}
