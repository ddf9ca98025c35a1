// Tests as JUnit 3, 4 and 5 name them: the class by its binary name, and the method.

import { escapeRegExp } from "../../support/pattern.ts";
import { ancestors, childOfType, field, findAll, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import { type TestCase, testCase } from "./test-case.ts";

const TEST_ANNOTATIONS = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];

const isClass = ofType("class_declaration");
const isClassOrFile = ofType("class_declaration", "class_body", "program");

export function javaTests(root: SyntaxNode): TestCase[] {
  const packageName = childOfType(root, "package_declaration")?.children.at(-1)?.text;
  const usesJupiter = root.children.some(({ text }) => text.startsWith("import org.junit.jupiter."));
  const junit3Classes = new Set(usesJupiter ? [] : findAll(root, isJUnit3Class));
  return findAll(root, ofType("method_declaration"))
    .filter((method) => !hasModifier(method, "private") && !hasModifier(method, "static"))
    .flatMap((method) => {
      const owners = ancestors(method).filter(isClass);
      const isTest = owners[0] && junit3Classes.has(owners[0]) ? isJUnit3Test(method) : isAnnotatedTest(method);
      if (!isTest) return [];
      const suite = [packageName, owners.reverse().map(nameOf).join("$")].filter(Boolean).join(".");
      const name = { suite, test: nameOf(method), pattern: escapeRegExp(nameOf(method)) };
      return testCase(method, name, doubtAbout(method, owners));
    });
}

/** Such a class ignores `@Test`. Where its ancestors are in other files, a constructor that takes a name gives it away. */
function isJUnit3Class(node: SyntaxNode): boolean {
  const superclass = isClass(node) ? field(node, "superclass") : undefined;
  if (superclass === undefined || annotationsOf(node).includes("RunWith")) return false;
  const constructors = field(node, "body")?.children.filter(ofType("constructor_declaration")) ?? [];
  const takesName = constructors.some((one) => /^\((final )?String \w+\)$/.test(field(one, "parameters")?.text ?? ""));
  return takesName || /\bTestCase$/.test(superclass.text);
}

function isJUnit3Test(method: SyntaxNode): boolean {
  const isPlain = field(method, "type")?.text === "void" && field(method, "parameters")?.children.length === 0;
  return isPlain && hasModifier(method, "public") && nameOf(method).startsWith("test");
}

function isAnnotatedTest(method: SyntaxNode): boolean {
  return annotationsOf(method).some((name) => TEST_ANNOTATIONS.includes(name));
}

function doubtAbout(method: SyntaxNode, owners: readonly SyntaxNode[]): string | undefined {
  if (!ancestors(method).every(isClassOrFile) || owners.some((owner) => hasModifier(owner, "abstract"))) {
    return "it runs only in the classes that inherit it";
  }
  if ([...owners, method].flatMap(annotationsOf).some((name) => name === "Disabled" || name === "Ignore")) {
    return "it is skipped";
  }
  const runsByItself = (inner: SyntaxNode): boolean =>
    !hasModifier(inner, "private") && (hasModifier(inner, "static") || annotationsOf(inner).includes("Nested"));
  return owners.slice(1).every(runsByItself) ? undefined : "the runner may not collect its class";
}

function hasModifier(declaration: SyntaxNode, modifier: string): boolean {
  return childOfType(declaration, "modifiers")?.tokens.includes(modifier) ?? false;
}

/** Without their packages. */
function annotationsOf(declaration: SyntaxNode): string[] {
  const annotations = childOfType(declaration, "modifiers")?.children ?? [];
  return annotations.map((annotation) => nameOf(annotation).split(".").at(-1) ?? "");
}
