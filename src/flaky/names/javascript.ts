// Tests as vitest, jest, mocha, node:test and Playwright name them: the titles from the outside in, joined by spaces.

import { escapeRegExp } from "../../support/pattern.ts";
import { type Call, readCall } from "../calls.ts";
import { ancestors, field, findAll, isFunction, isLoop, nameOf, ofType, type SyntaxNode } from "../tree.ts";
import type { TestCase } from "./test-case.ts";

const TEST =
  /^[xf]?(it|test|specify)(\.(only|skip|todo|skipIf|runIf|concurrent|sequential|serial|each|for|fails?|failing|fixme))*$/;
const SUITE = /^(test\.)?[xf]?(describe|context|suite)(\.\w+)*$/;
const SKIPPED = /^x|\.(skip|todo|fixme)\b/;
const TABLE = /\.(each|for)\b/;

const ESCAPES: Readonly<Record<string, string>> = { "\\\\": "\\", "\\'": "'", '\\"': '"', "\\`": "`", "\\$": "$" };

export function javascriptTests(root: SyntaxNode): TestCase[] {
  const calls = findAll(root, ofType("call_expression")).map((node) => readCall(node));
  const ownFunctions = new Set(findAll(root, isFunction).map((func) => nameOf(func) || nameOf(func.parent)));
  const declarations = calls.filter(({ name, args }) => !ownFunctions.has(name) && args.slice(1).some(mayBeBody));
  const suites = new Map(calls.filter(({ name }) => SUITE.test(name)).map((call) => [call.node, call]));
  const tests = declarations.filter(({ name }) => TEST.test(name));
  const testNodes = new Set(tests.map(({ node }) => node));
  return tests
    .filter(({ node }) => !ancestors(node).some((outer) => testNodes.has(outer)))
    .map((test) => nameTest(test, suites));
}

function mayBeBody(argument: SyntaxNode): boolean {
  return isFunction(argument) || argument.type === "call_expression" || argument.type === "identifier";
}

function nameTest(test: Call, suites: ReadonlyMap<SyntaxNode, Call>): TestCase {
  const { node } = test;
  const outer = ancestors(node);
  const path = [...outer.flatMap((around) => suites.get(around) ?? []).reverse(), test];
  const titles = path.map(({ args }) => literalTitle(args[0]));
  const isSuiteBody = ({ parent }: SyntaxNode): boolean => parent?.parent !== undefined && suites.has(parent.parent);

  if (path.some(({ name }) => TABLE.test(name)) || titles.includes(undefined)) {
    return { node, doubt: "its title is computed" };
  }
  if (path.some(({ name }) => SKIPPED.test(name))) return { node, doubt: "it is skipped" };
  if (outer.some((around) => isLoop(around) || (isFunction(around) && !isSuiteBody(around)))) {
    return { node, doubt: "a loop or a helper declares it" };
  }
  if (outer.some(ofType("if_statement", "switch_statement"))) return { node, doubt: "a condition declares it" };
  const fullName = titles.join(" ");
  return { node, name: { suite: titles.slice(0, -1).join(" "), test: fullName, pattern: escapeRegExp(fullName) } };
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
