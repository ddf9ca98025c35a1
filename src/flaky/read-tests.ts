// A test file, parsed: its tree, its tests and the signs of its language.
import { groupBy } from "../support/group-by.ts";
import { type Grammar, parse } from "../syntax/parse.ts";
import type { SyntaxNode } from "../syntax/tree.ts";
import { goTests } from "./names/go.ts";
import { javaTests } from "./names/java.ts";
import { javascriptTests } from "./names/javascript.ts";
import { phpTests } from "./names/php.ts";
import { pythonTests } from "./names/python.ts";
import type { TestCase, TestName } from "./names/test-case.ts";
import { goSigns } from "./signs/go.ts";
import { javaSigns } from "./signs/java.ts";
import { javascriptSigns } from "./signs/javascript.ts";
import { phpSigns } from "./signs/php.ts";
import { pythonSigns } from "./signs/python.ts";
import type { Signs } from "./signs/signs.ts";
import { type LanguageId, testLanguageOf } from "./test-files.ts";

export interface SourceFile {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  readonly content: string;
}

export interface TestFile {
  readonly language: LanguageId;
  readonly signs: Signs;
  readonly root: SyntaxNode;
  /** In the order of the source, so a subtest follows its parent. */
  readonly tests: readonly TestCase[];
}

interface Language {
  readonly grammar: Grammar;
  readonly signs: Signs;
  readonly testsIn: (root: SyntaxNode, path: string) => TestCase[];
}

const LANGUAGES: Readonly<Record<LanguageId, Language>> = {
  go: { grammar: "go", signs: goSigns, testsIn: goTests },
  java: { grammar: "java", signs: javaSigns, testsIn: javaTests },
  javascript: { grammar: "tsx", signs: javascriptSigns, testsIn: javascriptTests },
  php: { grammar: "php", signs: phpSigns, testsIn: phpTests },
  python: { grammar: "python", signs: pythonSigns, testsIn: pythonTests },
  typescript: { grammar: "typescript", signs: javascriptSigns, testsIn: javascriptTests },
};

/** A tree takes some hundred times the memory of its source. */
export const LARGEST_FILE_MIB = 2;

export function isTooLarge({ content }: Pick<SourceFile, "content">): boolean {
  return content.length > LARGEST_FILE_MIB * 1024 * 1024;
}

/** Undefined unless this is a test file within the limit. */
export async function readTests({ path, content }: SourceFile): Promise<TestFile | undefined> {
  const language = testLanguageOf(path);
  if (language === undefined || isTooLarge({ content })) return undefined;
  const { grammar, signs, testsIn } = LANGUAGES[language];
  const { root, misshapen } = await parse(content, path.endsWith(".tsx") ? "tsx" : grammar);
  const found = testsIn(root, path);
  const tests = misshapen ? found.map(({ node }) => ({ node, doubt: "its file has a syntax error" })) : unique(found);
  return { language, signs, root, tests };
}

/** Tells apart the tests of one file. */
export function testId({ suite, test }: TestName): string {
  return test.startsWith(suite) ? test : `${suite}#${test}`;
}

/** The innermost test on that line. Where two stand side by side on it, neither is named. */
export function testAt({ tests }: TestFile, line: number): TestCase | undefined {
  const [inner, ...others] = tests.filter(({ node }) => node.line <= line && line <= node.lastLine).reverse();
  if (inner === undefined) return undefined;
  const isAlone = others.every(({ node }) => node.offset + node.text.length > inner.node.offset);
  return isAlone ? inner : { node: inner.node, doubt: "it shares the line with another test" };
}

/** Letter case does not tell two tests apart, since jest's filter ignores it. */
function unique(tests: readonly TestCase[]): TestCase[] {
  const idOf = ({ name }: TestCase): string | undefined => name && testId(name).toLowerCase();
  const byId = groupBy(tests, idOf);
  return tests.map((test) =>
    test.name && byId.get(idOf(test))?.length !== 1 ? { node: test.node, doubt: "another test has its name" } : test,
  );
}
