// Tests as pytest names them under its default rules, unittest's classes included.
import { ancestors, field, findAll, isFunction, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import { type TestCase, testCase } from "./test-case.ts";

const isClass = ofType("class_definition");
const isPlainBlock = ofType("module", "block", "class_definition", "decorated_definition");

/** Decorators that replace a test with others, or make it no test at all. */
const RENAMING = /^@(\w+\.)*(parameterized\w*|expand|ddt|data|file_data|idata|fixture|property|abstractmethod)\b/;

export function pythonTests(root: SyntaxNode): TestCase[] {
  const classes = new Map(findAll(root, isClass).map((node) => [nameOf(node), node]));
  const deleted = new Set(findAll(root, ofType("delete_statement")).flatMap(({ text }) => text.split(/[\s,]+/)));
  const assigned = new Set(findAll(root, ofType("assignment")).map((node) => field(node, "left")?.text));
  const isUnittestBase = (name: string): boolean =>
    name.endsWith("TestCase") && !classes.has(name) && !assigned.has(name);
  const kinds = new Map([...classes.values()].map((node) => [node, kindOf(lineage(node, classes), isUnittestBase)]));
  // pytest looks for classes inside its own kind only.
  const areCollected = (owners: readonly SyntaxNode[]): boolean =>
    owners.every(
      (owner) => kinds.get(owner) === "pytest" || (kinds.get(owner) === "unittest" && owner === owners.at(-1)),
    );

  return findAll(root, ofType("function_definition"))
    .filter((func) => nameOf(func).startsWith("test") && !ancestors(func).some(isFunction))
    .map((func) => {
      const owners = ancestors(func).filter(isClass).reverse();
      const path = [...owners, func].map(nameOf);
      const name = { suite: path.slice(0, -1).join("::"), test: path.join("::"), pattern: path.join(".") };
      const isReachable = areCollected(owners) && !path.some((part) => deleted.has(part));
      const doubt = isReachable ? doubtAbout(func, owners) : "the runner may not collect its class";
      return testCase(withDecorators(func), name, doubt);
    });
}

function doubtAbout(func: SyntaxNode, owners: readonly SyntaxNode[]): string | undefined {
  const decorators = [...owners, func].flatMap((node) => withDecorators(node).children.filter(ofType("decorator")));
  if (decorators.some(({ text }) => RENAMING.test(text))) return "a decorator changes its name or its purpose";
  return ancestors(func).every(isPlainBlock) ? undefined : "a condition declares it";
}

function withDecorators(definition: SyntaxNode): SyntaxNode {
  return definition.parent?.type === "decorated_definition" ? definition.parent : definition;
}

/** The class, then those of its ancestors that this file defines. */
function lineage(node: SyntaxNode, classes: ReadonlyMap<string, SyntaxNode>): SyntaxNode[] {
  const found = new Set([node]);
  for (const known of found) {
    for (const base of basesOf(known).flatMap((name) => classes.get(name) ?? [])) found.add(base);
  }
  return [...found];
}

function basesOf(node: SyntaxNode | undefined): string[] {
  return field(node, "superclasses")?.children.map(({ text }) => text) ?? [];
}

/** By whose rules a class is collected, if at all. */
function kindOf(
  family: readonly SyntaxNode[],
  isUnittestBase: (name: string) => boolean,
): "pytest" | "unittest" | undefined {
  const members = family.flatMap((node) => field(node, "body")?.children ?? []);
  const isSwitchedOn = members.find(({ text }) => text.startsWith("__test__"))?.text.endsWith("True") ?? true;
  const isAbstract = members.some(({ text }) => /^@(abc\.)?abstract/.test(text));
  if (!isSwitchedOn || isAbstract) return undefined;
  if (family.flatMap(basesOf).some(isUnittestBase)) return "unittest";
  const hasConstructor = members.some((member) => /^__(init|new)__$/.test(nameOf(member)));
  return nameOf(family[0]).startsWith("Test") && !hasConstructor ? "pytest" : undefined;
}
