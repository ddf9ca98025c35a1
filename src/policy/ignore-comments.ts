import type { Finding } from "../findings/finding.ts";
import { matchesRule } from "../findings/rule-pattern.ts";

const DIRECTIVE = /\bcommitbrief-ignore(?: ?\[([^\]]{0,200})\])?(?= ?:|\s{0,8}(?:$|\*\/|-->))/gi;
/** What precedes a directive in a comment: a comment sign with no quote after it, or the start of the line. */
const IN_COMMENT = /(?:#|\/\/|\/\*|--|;|%|\(\*|\{-)(?:[^"'`]|\w'\w)*$|^\s*(?:[*'"!]|::|\.\.|@?rem)?\s*$/i;
const COMMENT_SIGN_REACH = 200;

type Subject = Pick<Finding, "severity" | "rule_id">;

/** Whether a `commitbrief-ignore` comment on the finding's line, or the one above, covers it. */
export function isExcusedByComment(finding: Subject, lineAbove: string | undefined, line: string | undefined): boolean {
  return [lineAbove, line].some((text) => text !== undefined && excuses(text, finding));
}

function excuses(line: string, { severity, rule_id }: Subject): boolean {
  for (const { index, 1: selectors } of line.matchAll(DIRECTIVE)) {
    if (!IN_COMMENT.test(line.slice(Math.max(0, index - COMMENT_SIGN_REACH), index))) continue;
    const named = selectors?.toLowerCase().split(/[\s,]+/);
    if (named === undefined || named.some((name) => name === severity || matchesRule(name, rule_id))) return true;
  }
  return false;
}
