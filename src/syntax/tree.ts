// A syntax tree as plain objects, and the ways to move about in it. Node types are tree-sitter's.

export interface SyntaxNode {
  readonly type: string;
  /** What the node is to its parent, such as `name` or `body`. */
  readonly role: string | undefined;
  readonly text: string;
  /** Where the text starts in the file. */
  readonly offset: number;
  readonly line: number;
  readonly lastLine: number;
  readonly parent: SyntaxNode | undefined;
  /** Without comments, keywords and punctuation. */
  readonly children: SyntaxNode[];
  /** The node's own keywords and punctuation. */
  readonly tokens: string[];
  /** The comments just before the node. */
  readonly comments: string;
}

type NodeTest = (node: SyntaxNode) => boolean;

export function field(node: SyntaxNode | undefined, role: string): SyntaxNode | undefined {
  return node?.children.find((child) => child.role === role);
}

export function childOfType(node: SyntaxNode | undefined, type: string): SyntaxNode | undefined {
  return node?.children.find((child) => child.type === type);
}

/** The name that a declaration gives. */
export function nameOf(node: SyntaxNode | undefined): string {
  return field(node, "name")?.text ?? "";
}

/** From the parent outwards. */
export function ancestors(node: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) found.push(outer);
  return found;
}

/** The node and everything in it that `wanted` accepts, in the order of the source. */
export function findAll(node: SyntaxNode | undefined, wanted: NodeTest, isClosed?: NodeTest): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const visit = (current: SyntaxNode): void => {
    if (wanted(current)) found.push(current);
    if (!isClosed?.(current)) current.children.forEach(visit);
  };
  if (node) visit(node);
  return found;
}

/** Like `findAll`, without looking into the functions that it meets. */
export function findInFunction(node: SyntaxNode | undefined, wanted: NodeTest): SyntaxNode[] {
  return findAll(node, wanted, isFunction);
}

export function ofType(...types: string[]): NodeTest {
  return (node) => types.includes(node.type);
}

export const isFunction = ofType(
  "arrow_function",
  "function_expression",
  "function_declaration",
  "generator_function",
  "generator_function_declaration",
  "method_definition",
  "func_literal",
  "function_definition",
  "lambda",
  "method_declaration",
  "lambda_expression",
  "anonymous_function",
);

export const isLoop = ofType(
  "for_statement",
  "for_in_statement",
  "enhanced_for_statement",
  "foreach_statement",
  "while_statement",
  "do_statement",
);

/** The ancestors that lie in the same function as the node. */
export function ancestorsInFunction(node: SyntaxNode): SyntaxNode[] {
  const outer = ancestors(node);
  const boundary = outer.findIndex(isFunction);
  return boundary === -1 ? outer : outer.slice(0, boundary);
}
