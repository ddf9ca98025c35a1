// Comments that excuse a finding: ours, and for secrets those of other scanners.
import type { Finding } from "../findings/finding.ts";
import { matchesRule } from "../findings/rule-pattern.ts";
import { SECRET_RULE } from "../findings/rules.ts";
import type { Policy } from "./policy.ts";

export interface IgnoreComment {
  /** The words after the directive, if it has any. */
  readonly reason?: string;
}

const DIRECTIVE = /\bcommitbrief-ignore(?: ?\[([^\]]{0,200})\])?(?= ?:|\s{0,8}(?:$|\*\/|-->))/gi;
/** What precedes a directive in a comment: a comment sign with no quote after it, or the start of the line. */
const IN_COMMENT = /(?:#|\/\/|\/\*|--|;|%|\(\*|\{-)(?:[^"'`]|\w'\w)*$|^\s*(?:[*'"!]|::|\.\.|@?rem)?\s*$/i;
const COMMENT_SIGN_REACH = 200;

/** The directives of gitleaks, betterleaks and detect-secrets, with the reach that they have there. */
const OTHERS_ON_OWN_LINE = /(?:git|better)leaks:allow|pragma: ?(?:allow|white)list[ -]secret/gi;
const OTHERS_ON_LINE_ABOVE = /pragma: ?allowlist[ -]nextline[ -]secret/gi;

/** A quick test that any text with a directive passes. git grep can run it too. */
export const ANY_DIRECTIVE = /commitbrief-ignore|leaks:allow|pragma: ?(allow|white)list/i;

const COMMENT_END = /\*\/|--!?>|\*\)|-\}|#\}|%>|\?>/;
const LONGEST_REASON = 200;

type Subject = Pick<Finding, "severity" | "rule_id">;

/** The comment, on the finding's line or the one above, that covers it. Of several, one that gives a reason. */
export function findIgnoreComment(finding: Subject, lineAbove = "", line = ""): IgnoreComment | undefined {
  const directives = [...ourDirectives(line, finding), ...ourDirectives(lineAbove, finding)];
  if (finding.rule_id === SECRET_RULE) {
    directives.push(...line.matchAll(OTHERS_ON_OWN_LINE), ...lineAbove.matchAll(OTHERS_ON_LINE_ABOVE));
  }
  return commentOf(directives);
}

/** The line's comment that would excuse some finding, whichever that is. */
export function anyIgnoreComment(line: string): IgnoreComment | undefined {
  const ours = [...line.matchAll(DIRECTIVE)].filter(({ index }) => isInComment(line, index));
  return commentOf([...ours, ...line.matchAll(OTHERS_ON_OWN_LINE), ...line.matchAll(OTHERS_ON_LINE_ABOVE)]);
}

function commentOf(directives: readonly RegExpExecArray[]): IgnoreComment | undefined {
  const reason = directives.map(reasonAfter).find(Boolean);
  if (reason) return { reason };
  return directives.length > 0 ? {} : undefined;
}

/** Undefined for a comment that the policy's `ignore_comments` lets count. */
export function whyNotCounted({ reason }: IgnoreComment, setting: Policy["ignore_comments"]): string | undefined {
  if (setting === "never") return "its ignore comment does not count, since the policy has `ignore_comments: never`";
  if (setting !== "with-reason" || reason) return undefined;
  return "its ignore comment gives no reason, and the policy has `ignore_comments: with-reason`";
}

function isInComment(line: string, index: number): boolean {
  return IN_COMMENT.test(line.slice(Math.max(0, index - COMMENT_SIGN_REACH), index));
}

function ourDirectives(line: string, { severity, rule_id }: Subject): RegExpExecArray[] {
  return [...line.matchAll(DIRECTIVE)].filter(({ index, 1: selectors }) => {
    if (!isInComment(line, index)) return false;
    const named = selectors?.toLowerCase().split(/[\s,]+/);
    return named === undefined || named.some((name) => name === severity || matchesRule(name, rule_id));
  });
}

/** Punctuation is no reason, and neither is another scanner's directive. */
function reasonAfter({ input, index, 0: directive }: RegExpExecArray): string | undefined {
  const start = index + directive.length;
  const [rest = ""] = input.slice(start, start + LONGEST_REASON).split(COMMENT_END, 1);
  const words = [DIRECTIVE, OTHERS_ON_OWN_LINE, OTHERS_ON_LINE_ABOVE].reduce(
    (text, any) => text.replace(any, ""),
    rest,
  );
  const reason = words.replace(/^[\s:,;#/\u2013\u2014-]+/, "").trim();
  return /[\p{L}\p{N}]/u.test(reason) ? reason : undefined;
}
