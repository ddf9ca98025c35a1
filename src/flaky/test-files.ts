export type LanguageId = "go" | "javascript" | "typescript" | "python" | "java" | "php";

const SCRIPT_TEST = /(^|\/)(tests?|specs?|e2e|__tests__)[/.]|[._-](test|spec|cy|e2e)\.\w+$|(^|\/)test[_-][^/]+$/;

const CONVENTIONS: readonly { language: LanguageId; extension: RegExp; test: RegExp }[] = [
  { language: "go", extension: /\.go$/, test: /_test\.go$/ },
  { language: "javascript", extension: /\.([cm]?js|jsx)$/, test: SCRIPT_TEST },
  { language: "typescript", extension: /(?<!\.d)\.([cm]?ts|tsx)$/, test: SCRIPT_TEST },
  { language: "python", extension: /\.py$/, test: /(^|\/)(tests?[/.]|test_[^/]+$|conftest\.py$)|_tests?\.py$/ },
  { language: "java", extension: /\.java$/, test: /(^|\/)src\/(test|it|\w+Test)\/|(Tests?|TestCase|[a-z]IT)\.java$/ },
  { language: "php", extension: /\.php$/, test: /(^|\/)[Tt]ests?\/|Test\.php$/ },
];

/** Code that sits among tests, but is their input or someone else's. */
const NOT_OURS = /(^|\/)(node_modules|vendor|testdata|__fixtures__)\//;

/** The language of a test file, going by its path; undefined for any other file. */
export function testLanguageOf(path: string): LanguageId | undefined {
  if (NOT_OURS.test(path)) return undefined;
  return CONVENTIONS.find(({ extension, test }) => extension.test(path) && test.test(path))?.language;
}

export function isTestFile(path: string): boolean {
  return testLanguageOf(path) !== undefined;
}
