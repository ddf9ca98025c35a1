// What a file's path says about the values in it.

export interface Place {
  path: string;
  /** Tests and documentation are full of made-up credentials; `live` is everything else. */
  purpose: "live" | "test" | "docs";
  /** In a programming language, a bare word after `=` is code and not a value. */
  isSource: boolean;
}

const SOURCE =
  /\.(?:[cm]?[jt]sx?|py[ix]?|go|java|kts?|scala|groovy|gradle|rb|php|cs|vb|fs|rs|swift|dart|[ch](?:c|h|pp|xx)?|mm?|p[lm]|lua|exs?|erl|hs|clj|r|vue|svelte|tf|map)$/i;
const TEST_FOLDER =
  /(?:^|[/_.-])(?:tests?|testing|test_?(?:data|suite|utils?|lib|cases?)|specs?|fixtures?|mocks?|snapshots?|cassettes|e2e|cypress|bench(?:marks?)?)(?:[_.-][^/]{0,99})?\/|(?:^|\/)t\//i;
const TEST_FILE =
  /(?:^|\/)(?:test[_-][^/]+|(?:conftest|tests)\.\w+)$|[._-](?:tests?|specs?|mocks?|fixtures?|stories|snap)(?:[.-][\w.-]{1,20})?$|[a-z](?:Tests?|Spec|IT)\.\w+$/;
const DOCS_FOLDER =
  /(?:^|\/)_?(?:docs?|docs[_-]\w+|documentation|examples?|samples?|demos?|tutorials?|man|locales?|i18n|l10n|lang|translations?)\//i;
const DOCS_FILE =
  /\.(?:mdx?|markdown|rst|adoc|rdoc|pod|pot?|d\.[cm]?ts|[1-8])$|(?:^|\/)(?:readme|changelog|changes|news|history)[^/]{0,20}$|[._-](?:example|sample|template|dist)(?:\.\w+)?$/i;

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
    this.#isSource ??= SOURCE.test(this.path);
    return this.#isSource;
  }
}

function purposeOf(path: string): Place["purpose"] {
  // `.env.test` holds the keys of a test environment, and those are real.
  const isSettings = /(?:^|\/)(?:\.env|application|appsettings|config|settings)[._-]test(?:\.\w+)?$/i.test(path);
  if (TEST_FOLDER.test(path) || (TEST_FILE.test(path) && !isSettings)) return "test";
  return DOCS_FOLDER.test(path) || DOCS_FILE.test(path) ? "docs" : "live";
}
