// Tests as vitest, jest, mocha, node:test and Playwright name them: the titles from the outside in, joined by spaces.

import { groupBy } from "../../support/group-by.ts";
import { escapeRegExp } from "../../support/pattern.ts";
import { ancestors, field, findAll, isFunction, isLoop, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import { type Call, findCalls } from "../calls.ts";
import { type TestCase, testCase } from "./test-case.ts";

const TEST =
  /^[xf]?(it|test|specify)(\.(only|skip|todo|skipIf|runIf|concurrent|sequential|serial|each|for|fails?|failing|fixme))*$/;
const SUITE = /^(test\.)?[xf]?(describe|context|suite)(\.\w+)*$/;
const SKIPPED = /^x|\.(skip|todo|fixme)\b/;
const TABLE = /\.(each|for)\b/;

const ESCAPES: Readonly<Record<string, string>> = { "\\\\": "\\", "\\'": "'", '\\"': '"', "\\`": "`", "\\$": "$" };

export function javascriptTests(root: SyntaxNode): TestCase[] {
  const calls = findCalls(root);
  const ownFunctions = new Set(findAll(root, declaresFunction).map(nameOf));
  const suites = calls.filter(({ name }) => SUITE.test(name) && !ownFunctions.has(name));
  const tests = calls.filter(({ name, args }) => TEST.test(name) && !ownFunctions.has(name) && hasBody(args));

  const suitesByNode = new Map(suites.map((suite) => [suite.node, suite]));
  const testNodes = new Set(tests.map(({ node }) => node));
  const usesNodeTest = findAll(root, ({ type, text }) => type === "string_fragment" && text === "node:test").length > 0;
  const byTitle = groupBy(usesNodeTest ? [...suites, ...tests] : [], ({ args }) => literalTitle(args[0]));
  return tests
    .filter(({ node }) => !ancestors(node).some((outer) => testNodes.has(outer)))
    .map((test) => nameTest(test, suitesByNode, byTitle.get(literalTitle(test.args[0]))?.length === 1));
}

function declaresFunction(node: SyntaxNode): boolean {
  return (
    node.type === "function_declaration" || (node.type === "variable_declarator" && node.children.some(isFunction))
  );
}

function hasBody(args: readonly SyntaxNode[]): boolean {
  return args.slice(1).some((argument) => isFunction(argument) || ofType("call_expression", "identifier")(argument));
}

/** Before Node 22, node:test matches a pattern against the test's own title only: hence `titleSuffices`. */
function nameTest(test: Call, suites: ReadonlyMap<SyntaxNode, Call>, titleSuffices: boolean): TestCase {
  const path = [
    ...ancestors(test.node)
      .flatMap((outer) => suites.get(outer) ?? [])
      .reverse(),
    test,
  ];
  const titles = path.map(({ args }) => literalTitle(args[0]) ?? "");
  const suite = titles.slice(0, -1).join(" ");
  const prefix = suite && (titleSuffices ? `(?:${escapeRegExp(suite)} )?` : `${escapeRegExp(suite)} `);
  const name = { suite, test: titles.join(" "), pattern: prefix + escapeRegExp(titles.at(-1) ?? "") };
  return testCase(test.node, name, doubtAbout(test, path));
}

/** `path` is the test's suites, and the test. */
function doubtAbout({ node }: Call, path: readonly Call[]): string | undefined {
  if (path.some(({ name, args }) => TABLE.test(name) || !literalTitle(args[0]))) return "its title is computed";
  if (path.some(({ name }) => SKIPPED.test(name))) return "it is skipped";
  const isHelper = (outer: SyntaxNode): boolean => isFunction(outer) && !path.some(({ args }) => args.includes(outer));
  if (ancestors(node).some((outer) => isLoop(outer) || isHelper(outer))) return "a loop or a helper declares it";
  return ancestors(node).some(ofType("if_statement", "switch_statement")) ? "a condition declares it" : undefined;
}

/** Runners differ on a title that is empty, or starts or ends in a space. */
function literalTitle(node: SyntaxNode | undefined): string | undefined {
  const title = literalText(node);
  return title && title === title.trim() && !/\p{Cc}/u.test(title) ? title : undefined;
}

function literalText(node: SyntaxNode | undefined): string | undefined {
  const isJoined = node?.type === "binary_expression" && node.tokens.includes("+");
  if (!isJoined && node?.type !== "string" && node?.type !== "template_string") return undefined;
  const pieces = isJoined
    ? [literalText(field(node, "left")), literalText(field(node, "right"))]
    : node.children.map(({ type, text }) => (type === "string_fragment" ? text : ESCAPES[text]));
  return pieces.includes(undefined) ? undefined : pieces.join("");
}
