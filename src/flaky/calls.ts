// Spells the calls of all six languages one way, so that a rule can be a regular expression.
import { childOfType, field, findAll, ofType, type SyntaxNode } from "../syntax/tree.ts";

export interface Call {
  readonly node: SyntaxNode;
  /** The chain that is called, with dots and without inner arguments: `cy.get.eq`, `new Random`, `this.createMock`. */
  readonly name: string;
  readonly args: readonly SyntaxNode[];
  /** The name and the start of the arguments: `cy.get.eq(2)`. */
  readonly spelling: string;
  /** The line of the chain's last name. */
  readonly line: number;
}

/** From the name that a file uses to the name that the library gave. */
export type Aliases = ReadonlyMap<string, string>;

/** For each type of call, the fields that say what it calls. */
const CALLS: Readonly<Record<string, readonly string[]>> = {
  call: ["function"],
  call_expression: ["function"],
  composite_literal: ["type"],
  function_call_expression: ["function"],
  member_call_expression: ["object", "name"],
  method_invocation: ["object", "name"],
  new_expression: ["constructor"],
  nullsafe_member_call_expression: ["object", "name"],
  object_creation_expression: [],
  scoped_call_expression: ["scope", "name"],
};

const LINKS: typeof CALLS = {
  ...CALLS,
  attribute: ["object", "attribute"],
  field_access: ["object", "field"],
  member_access_expression: ["object", "name"],
  member_expression: ["object", "property"],
  qualified_type: ["package", "name"],
  selector_expression: ["operand", "field"],
};

const isWrapper = ofType(
  "as_expression",
  "await",
  "await_expression",
  "generic_type",
  "non_null_expression",
  "object_creation_expression",
  "parenthesized_expression",
  "variable_name",
);
const isNew = ofType("new_expression", "object_creation_expression");
const isQualified = ofType("qualified_name", "scoped_type_identifier");

const SPELT_LENGTH = 300;

export function findCalls(root: SyntaxNode, aliases?: Aliases): Call[] {
  return findAll(root, isCall).map((node) => readCall(node, aliases));
}

export function isCall(node: SyntaxNode): boolean {
  return Object.hasOwn(CALLS, node.type);
}

export function readCall(node: SyntaxNode, aliases?: Aliases): Call {
  const chain = chainOf(node);
  const [first = "", ...rest] = chain.map(({ word }) => word);
  const name = [aliases?.get(first) ?? first, ...rest].join(".");
  const list = field(node, "arguments") ?? childOfType(node, "arguments");
  const args = list?.children ?? [];
  const spelt = args.map(({ text }) => text.slice(0, SPELT_LENGTH)).join(", ");
  const spelling = `${name}(${spelt.slice(0, SPELT_LENGTH).replace(/\s+/g, " ")})`;
  return { node, name, args, spelling, line: chain.at(-1)?.line ?? node.line };
}

function chainOf(node: SyntaxNode | undefined): { word: string; line: number }[] {
  if (!node) return [];
  const { line } = node;
  if (isNew(node)) return [{ word: `new ${chainOf(node.children[0]).at(-1)?.word}`, line }];
  if (isWrapper(node)) return chainOf(node.children[0]);
  if (isQualified(node)) return chainOf(node.children.at(-1));
  const links = LINKS[node.type]?.flatMap((role) => chainOf(field(node, role)));
  return links ?? [{ word: /^[\w$]{1,100}$/.test(node.text) ? node.text : "?", line }];
}
