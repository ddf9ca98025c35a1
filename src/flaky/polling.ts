// Tells a loop that waits for a condition, and gives up, from one that only passes time.
import { field, findAll, findInFunction, isLoop, ofType, type SyntaxNode } from "../syntax/tree.ts";

const isExit = ofType("break_statement", "return_statement");
const isForEach = ofType("for_in_statement", "enhanced_for_statement", "foreach_statement");

const NAMES_A_LIMIT = /deadline|time|elapsed|now|since|until|attempt|tries|retr|remaining|max|limit|\.(Done|Err)\(/i;
const COMPARES = /[<>]/;
const COUNTS = /\+\+|--|[+-]=/;

export function isBoundedPolling(loop: SyntaxNode): boolean {
  if (!isLoop(loop)) return false;
  const body = field(loop, "body");
  const condition = conditionOf(loop);
  const isLimit = ({ text }: SyntaxNode): boolean =>
    NAMES_A_LIMIT.test(text) || (COMPARES.test(text) && COUNTS.test(loop.text));
  const headerIsLimit = iterates(loop) || (condition !== undefined && isLimit(condition));
  const bodyHasLimit = findInFunction(body, isCheck).some(isLimit);

  const hasSecondWayOut = findInFunction(body, isExit).length > 0 || findAll(condition, isConjunction).length > 0;
  if (hasSecondWayOut) return headerIsLimit || bodyHasLimit;
  // `while (!ready()) { if (late) fail(); sleep(); }`
  return condition !== undefined && !headerIsLimit && bodyHasLimit;
}

/** It goes through a collection or a range. */
function iterates(loop: SyntaxNode): boolean {
  return isForEach(loop) || loop.tokens.includes("in") || loop.children[0]?.type === "range_clause";
}

function conditionOf(loop: SyntaxNode): SyntaxNode | undefined {
  if (iterates(loop)) return undefined;
  // Go has one keyword for all loops, and no field for what follows it.
  const goHeader = loop.children.find(({ role }) => role === undefined);
  return field(loop, "condition") ?? (goHeader?.type === "for_clause" ? field(goHeader, "condition") : goHeader);
}

function isConjunction({ tokens }: SyntaxNode): boolean {
  return tokens.includes("&&") || tokens.includes("and");
}

/** The test of an `if`, a case of Go's `select`, or an `assert`. */
function isCheck({ role, type }: SyntaxNode): boolean {
  return role === "condition" || role === "communication" || type === "assert_statement";
}
