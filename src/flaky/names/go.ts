// Tests and subtests as `go test` names them.

import { groupBy } from "../../support/group-by.ts";
import { escapeRegExp } from "../../support/pattern.ts";
import { ancestors, field, isFunction, isLoop, nameOf, type SyntaxNode } from "../../syntax/tree.ts";
import { findCalls } from "../calls.ts";
import type { TestCase } from "./test-case.ts";

export function goTests(root: SyntaxNode): TestCase[] {
  return root.children
    .filter((node) => node.type === "function_declaration" && /^Test(?!\p{Ll})/u.test(nameOf(node)))
    .filter((test) => testingParameter(test) !== undefined)
    .flatMap((test) => withSubtests(test, test, [nameOf(test)]));
}

/** A subtest that cannot be named for certain is left out, so its lines belong to the test around it. */
function withSubtests(node: SyntaxNode, body: SyntaxNode, path: readonly string[]): TestCase[] {
  const name = { suite: path.slice(0, -1).join("/"), test: path.join("/"), pattern: patternFor(path) };
  const runs = findCalls(body)
    .filter((call) => call.name === `${testingParameter(body)}.Run` && runsOnceIn(body, call.node))
    .map(({ node: call, args: [title, inner] }) => ({ call, title: subtestName(title), inner }));

  const byTitle = groupBy(runs, ({ title }) => title);
  const subtests = runs.flatMap(({ call, title, inner }) =>
    title && byTitle.get(title)?.length === 1 && inner?.type === "func_literal"
      ? withSubtests(call, inner, [...path, title])
      : [],
  );
  return [{ node, name }, ...subtests];
}

/** The name of the function's one parameter, if that is a `*testing.T`. */
function testingParameter(func: SyntaxNode): string | undefined {
  const [parameter, ...others] = field(func, "parameters")?.children ?? [];
  const isTestingT = /^\*(\w+\.)?T$/.test(field(parameter, "type")?.text ?? "");
  return isTestingT && others.length === 0 ? nameOf(parameter) : undefined;
}

/** In a loop Go would number the subtest; in a closure, another test may start it; under a condition, none. */
function runsOnceIn(body: SyntaxNode, call: SyntaxNode): boolean {
  const isBranch = (node: SyntaxNode): boolean => node.role === "consequence" || /_case$/.test(node.type);
  return ancestors(call).find((outer) => isFunction(outer) || isLoop(outer) || isBranch(outer)) === body;
}

/** Go writes spaces as underscores, and has rules of its own for escapes, `#` and what cannot be printed. */
function subtestName(title: SyntaxNode | undefined): string | undefined {
  if (!title?.type.endsWith("string_literal")) return undefined;
  const text = title.text.slice(1, -1).replaceAll('\\"', '"');
  const isPlain = !/[\\#\p{C}]|[^\S ]|^\/|\/\/|\/$/u.test(title.type.startsWith("raw") ? title.text : text);
  return isPlain ? text.replaceAll(" ", "_") : undefined;
}

/** `-run` matches each part between slashes by itself. */
function patternFor(path: readonly string[]): string {
  return path.join("/").split("/").map(escapeRegExp).join("$/^");
}
