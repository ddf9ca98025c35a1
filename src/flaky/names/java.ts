// Tests as JUnit 3, 4 and 5 name them: the class by its binary name, and the method.

import { escapeRegExp } from "../../support/pattern.ts";
import { ancestors, childOfType, field, findAll, nameOf, ofType, type SyntaxNode } from "../tree.ts";
import { type TestCase, testCase } from "./test-case.ts";

const TEST_ANNOTATIONS = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];

const isClass = ofType("class_declaration");
const isClassOrFile = ofType("class_declaration", "class_body", "program");

export function javaTests(root: SyntaxNode): TestCase[] {
  const packageName = childOfType(root, "package_declaration")?.children.at(-1)?.text;
  return findAll(root, ofType("method_declaration"))
    .filter(isTest)
    .map((method) => {
      const owners = ancestors(method).filter(isClass).reverse();
      const suite = [packageName, owners.map(nameOf).join("$")].filter(Boolean).join(".");
      const name = { suite, test: nameOf(method), pattern: escapeRegExp(nameOf(method)) };
      return testCase(method, name, doubtAbout(method, owners));
    });
}

function isTest(method: SyntaxNode): boolean {
  if (hasModifier(method, "private") || hasModifier(method, "static")) return false;
  return annotationsOf(method).some((name) => TEST_ANNOTATIONS.includes(name)) || isJUnit3Test(method);
}

function isJUnit3Test(method: SyntaxNode): boolean {
  const extendsTestCase = /\bTestCase$/.test(field(method.parent?.parent, "superclass")?.text ?? "");
  const isPlain = field(method, "type")?.text === "void" && field(method, "parameters")?.children.length === 0;
  return extendsTestCase && isPlain && hasModifier(method, "public") && nameOf(method).startsWith("test");
}

function doubtAbout(method: SyntaxNode, owners: readonly SyntaxNode[]): string | undefined {
  if (!ancestors(method).every(isClassOrFile) || owners.some((owner) => hasModifier(owner, "abstract"))) {
    return "it runs only in the classes that inherit it";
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
