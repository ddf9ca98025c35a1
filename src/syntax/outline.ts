// The functions, types and shared values that a file declares, from its syntax tree.
import type { Node } from "web-tree-sitter";
import { type Grammar, withTree } from "./parse.ts";

export interface Declaration {
  /** Empty for an anonymous function. */
  readonly name: string;
  /** A `value` is a constant, field or variable outside any function. */
  readonly kind: "function" | "type" | "value";
  readonly line: number;
  readonly lastLine: number;
}

/** Node types of all six grammars. */
const NODE_TYPES: Readonly<Record<Declaration["kind"], string>> = {
  function: `function_declaration generator_function_declaration function_expression generator_function arrow_function
    method_definition method_signature abstract_method_signature function_signature function_definition func_literal
    method_declaration method_elem constructor_declaration compact_constructor_declaration anonymous_function`,
  type: `class_declaration abstract_class_declaration class_definition interface_declaration trait_declaration
    enum_declaration record_declaration type_alias_declaration type_spec type_alias`,
  value: `variable_declarator public_field_definition property_signature enum_assignment enum_constant enum_case
    assignment const_spec var_spec field_declaration property_element const_element`,
};

const KINDS = new Map(
  (["function", "type", "value"] as const).flatMap((kind) =>
    NODE_TYPES[kind].split(/\s+/).map((type) => [type, kind] as const),
  ),
);

/** In the order of the source, so a declaration follows the one around it. */
export function outlineByGrammar(source: string, grammar: Grammar): Promise<Declaration[]> {
  return withTree(source, grammar, ({ rootNode }) => {
    const found: Declaration[] = [];
    let functionEnd = 0;
    for (const node of rootNode.descendantsOfType([...KINDS.keys()])) {
      const kind = KINDS.get(node.type);
      const isLocal = node.startIndex < functionEnd;
      if (!kind || (kind === "value" && isLocal)) continue;
      const name = nameOf(node);
      if (name === "" && kind !== "function") continue;
      found.push({ name, kind, line: node.startPosition.row + 1, lastLine: node.endPosition.row + 1 });
      if (kind === "function") functionEnd = Math.max(functionEnd, node.endIndex);
    }
    return found;
  });
}

/** A function without a name of its own takes that of the variable or key that it is given to. */
function nameOf(node: Node): string {
  const own = node.childForFieldName("name") ?? node.childForFieldName("left");
  const name = own ?? (node.type === "const_element" ? node.firstNamedChild : holderOf(node));
  return /^[$#]?(?:[\w$]+\.)*([\p{L}\w]+)\$?$/u.exec(name?.text ?? "")?.[1] ?? "";
}

function holderOf(node: Node): Node | null | undefined {
  const holder = node.parent;
  if (!holder || !/declarator|assignment|pair|field_definition/.test(holder.type)) return undefined;
  return holder.childForFieldName("name") ?? holder.childForFieldName("key") ?? holder.childForFieldName("left");
}
