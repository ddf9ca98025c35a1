// What a file's path says about the values in it.
import { wordSet } from "./once.ts";

export interface Place {
  path: string;
  /**
   * A `test` or a `manual` is full of made-up credentials. So are `notes`, such as a README or an `.env.example`,
   * but real ones get pasted into those too. Everything else is `live`.
   */
  purpose: "live" | "notes" | "manual" | "test";
  /** In a programming language, a bare word after `=` is code and not a value. */
  isSource: boolean;
}

const sourceExtensions = wordSet(`
  js jsx cjs mjs ts tsx cts mts vue svelte map css scss less py pyi pyx go java kt kts scala groovy gradle rb php inc
  cs vb fs rs swift dart c h cc hh cpp hpp cxx m mm pl pm lua ex exs erl hs clj r tf
`);

/** In the name of a folder or a file, alone or as one of its words. */
const testWords = wordSet(`
  test tests testing testdata testsuite testutil testutils testlib testcase testcases testcert unittest unittests
  conftest spec specs fixture fixtures mock mocks snap snapshots cassettes stories e2e cypress bench benchmarks
`);
/** Perl's t/, Go's httptest/, Java's LoginTest.java, and testkey.pem. */
const TEST_PATH =
  /(?:^|\/)(?:t|integration\/resources)\/|(?<!la|con|at|pro)test\/|[a-z](?:Tests?|Spec|IT)[./]|\btest\w{0,9}\.(?:pem|key)$/;
/** The settings of a test environment, or a scratch file: the keys in those are real. */
const NO_TEST =
  /(?:^|\/)(?:(?:\.env|application|appsettings|config|settings)[._-]test(?:\.(?:json|ya?ml|properties|toml|ini))?|test\.(?:txt|env|ya?ml|json|ini))$/;

const manualFolders = wordSet(`
  doc docs docs_src documentation man example examples _examples sample samples demo demos tutorial tutorials
  locale locales localization i18n l10n lang languages translations
`);
const NOTES = /\.(?:mdx?|markdown|rst|adoc|rdoc|pod|pot?|d\.ts)$|[._-](?:example|sample|template|dist)(?:\.\w+)?$/;

/** Works each fact out when it is first asked for, since most files never raise the question. */
export function placeOf(path: string): Place {
  return new LazyPlace(path);
}

class LazyPlace implements Place {
  #purpose: Place["purpose"] | undefined;
  #isSource: boolean | undefined;

  constructor(readonly path: string) {}

  get purpose(): Place["purpose"] {
    this.#purpose ??= purposeOf(this.path);
    return this.#purpose;
  }

  get isSource(): boolean {
    this.#isSource ??= sourceExtensions().has(this.path.slice(this.path.lastIndexOf(".") + 1).toLowerCase());
    return this.#isSource;
  }
}

function purposeOf(path: string): Place["purpose"] {
  const lowerCase = path.toLowerCase();
  const words = lowerCase.replace(NO_TEST, "").split(/[/._-]/);
  if (words.some((word) => testWords().has(word)) || TEST_PATH.test(path)) return "test";
  // What follows src/main is a Java package, and com/example/demo there is the product itself.
  const folders = lowerCase
    .replace(/src\/main\/.*/s, "")
    .split("/")
    .slice(0, -1);
  if (folders.some((folder) => manualFolders().has(folder))) return "manual";
  return NOTES.test(lowerCase) ? "notes" : "live";
}
