// Tests as PHPUnit names them: the class with its namespace, and the method.
import { posix } from "node:path";
import { escapeRegExp } from "../../support/pattern.ts";
import { childOfType, field, findAll, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import { type TestCase, testCase } from "./test-case.ts";

export function phpTests(root: SyntaxNode, path: string): TestCase[] {
  const namespaces = root.children.filter(ofType("namespace_definition"));
  return findAll(root, ofType("method_declaration"))
    .filter(isTest)
    .map((method) => {
      const owner = method.parent?.parent;
      const namespace = nameOf(namespaces.findLast(({ offset }) => offset < method.offset));
      const suite = [namespace, nameOf(owner)].filter(Boolean).join("\\");
      const name = { suite, test: nameOf(method), pattern: escapeRegExp(`${suite}::${nameOf(method)}`) };
      return testCase(method, name, doubtAbout(owner, path));
    });
}

function isTest(method: SyntaxNode): boolean {
  const visibility = childOfType(method, "visibility_modifier")?.text.toLowerCase() ?? "public";
  if (visibility !== "public" || childOfType(method, "static_modifier")) return false;
  const attributes = findAll(field(method, "attributes"), ofType("attribute"));
  return (
    nameOf(method).startsWith("test") ||
    /\/\*\*[\s\S]*@test(\s|\*\/)/.test(method.comments) ||
    attributes.some(({ text }) => /^[\w\\]*\bTest(\(\))?$/.test(text))
  );
}

function doubtAbout(owner: SyntaxNode | undefined, path: string): string | undefined {
  if (owner?.type !== "class_declaration" || childOfType(owner, "abstract_modifier")) {
    return "it runs only in the classes that inherit it";
  }
  // From a file, PHPUnit loads the class that has the file's name.
  const isLoaded = nameOf(owner).split("_").at(-1) === posix.basename(path, ".php").split("_").at(-1);
  return isLoaded && childOfType(owner, "base_clause") ? undefined : "the runner may not collect its class";
}
