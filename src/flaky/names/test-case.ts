import type { SyntaxNode } from "../../syntax/tree.ts";

/** A test's name, in the forms that its runners take. */
export interface TestName {
  /** What holds the test: its class, its `describe` titles or its parent test. May be empty. */
  readonly suite: string;
  readonly test: string;
  /** For the runner's filter option, without anchors at its ends. */
  readonly pattern: string;
}

/** Code that looks like a test: with its name, or with the reason why the runner may know it by another. */
export type TestCase = { readonly node: SyntaxNode } & (
  | { readonly name: TestName; readonly doubt?: undefined }
  | { readonly name?: undefined; readonly doubt: string }
);

export function testCase(node: SyntaxNode, name: TestName, doubt: string | undefined): TestCase {
  return doubt === undefined ? { node, name } : { node, doubt };
}
