// Tells a loop that waits for a condition, and gives up, from one that only passes time.
import { field, findAll, isLoop, ofType, type SyntaxNode } from "./tree.ts";

const isExit = ofType("break_statement", "return_statement");
const isCounted = ofType("for_in_statement", "enhanced_for_statement", "foreach_statement", "range_clause");

const NAMES_A_LIMIT = /deadline|time|elapsed|now|since|until|attempt|tries|retr|remaining|max|limit|\.(Done|Err)\(/i;
const COUNTS = /\+\+|--|[+-]=/;

export function isBoundedPolling(node: SyntaxNode): boolean {
  if (!isLoop(node)) return false;
  const condition = conditionOf(node);
  const canEndEarly = findAll(field(node, "body"), isExit).length > 0;
  const hasTwoConditions = findAll(condition, joinsConditions).length > 0;
  const givesUp = checksIn(node).some((check) => NAMES_A_LIMIT.test(check.text));

  if (canEndEarly || hasTwoConditions) return givesUp || countsItsRounds(node);
  // `while (!ready()) { if (late) fail(); sleep(); }`
  return givesUp && condition !== undefined && !NAMES_A_LIMIT.test(condition.text);
}

/** The test of a `while` or a `for`, in any of Go's forms too. */
function conditionOf(loop: SyntaxNode): SyntaxNode | undefined {
  const [header] = loop.children;
  if (header?.type === "for_clause") return field(header, "condition");
  const isGoWhile = header !== undefined && header.role === undefined && !isCounted(header) && !isCounted(loop);
  return field(loop, "condition") ?? (isGoWhile ? header : undefined);
}

function joinsConditions({ tokens }: SyntaxNode): boolean {
  return tokens.includes("&&") || tokens.includes("and");
}

/** Everything in the loop that can decide to end it. */
function checksIn(loop: SyntaxNode): SyntaxNode[] {
  const isCheck = (node: SyntaxNode): boolean =>
    node.role === "condition" || node.role === "communication" || node.type === "assert_statement";
  return [conditionOf(loop) ?? [], findAll(loop, isCheck)].flat();
}

function countsItsRounds(loop: SyntaxNode): boolean {
  const iterates = isCounted(loop) || loop.children.some(isCounted) || loop.tokens.includes("in");
  const compares = checksIn(loop).some(({ text }) => /[<>]/.test(text));
  return iterates || (compares && COUNTS.test(loop.text));
}
