// How likely a name in one file is the same thing as that name in a changed file.
import path from "node:path";
import { languageOf } from "../../syntax/languages.ts";
import type { SourceFile } from "./source-file.ts";

const TEST =
  /(^|\/)(tests?|specs?|e2e|__tests__|fixtures?|testdata|examples?|mocks?)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_|[a-z]Tests?\.\w+$/;
/** Files that are never offered unasked: they hold credentials, history or bulk data. */
const NEVER_RELATED = [
  /(^|\/)(\.env[^/]*|\.\w+rc)$|\.(env|pem|key|crt|tfvars|tfstate)$/i,
  /(^|\/)(change(log|s)|history|news|release[-_]?notes)[\w-]*(\.(md|rst|txt|adoc))?$/i,
  /\.(csv|tsv|svg|snap|log|lock|map|po|patch|diff|jsonl|ipynb)$/i,
];
/** These files go by their folder's name, as every file of a Go package does. */
const NAMELESS = /(^|\/)(index|mod|lib|main|__init__)\.\w+$|\.go$/;

const FACTORS = {
  /** Where one file names the other, as an import does, and where neither does. */
  sameFolder: [0.9, 0.5],
  otherFolder: [0.8, 0.18],
  distinct: 0.75,
  /** Added when the receiver names the file. */
  receiver: 0.3,
  otherLanguage: 0.4,
  test: 0.3,
} as const;

export function mayBeRelated(file: string): boolean {
  return !NEVER_RELATED.some((pattern) => pattern.test(file));
}

/** The word by which other files import this one. */
function moduleName(file: string): string {
  const name = NAMELESS.test(file) ? path.posix.basename(path.posix.dirname(file)) : path.posix.basename(file);
  const words = name.split(".")[0]?.match(/\w+/g) ?? [];
  return words.reduce((longest, word) => (word.length >= longest.length ? word : longest), "");
}

/** The words that mark a file as a user of this one: its module's name, and the types that it declares. */
export function anchorsOf({ path: file, declarations }: SourceFile): string[] {
  const types = declarations.filter(({ kind, name }) => kind === "type" && name.length > 3);
  return [moduleName(file), ...types.slice(0, 3).map(({ name }) => name)].filter((word) => word !== "");
}

/** What is known of a name beside its file. */
interface Hints {
  /** It means the same thing anywhere. */
  readonly isDistinct: boolean;
  /** The `cart` of `cart.total()` in lower case, which likely names the file that declares `total`. */
  readonly receiver: string;
}

/** What its path tells of a file. */
export interface Place {
  readonly path: string;
  readonly folder: string;
  readonly module: string;
  readonly lowerCaseModule: string;
  readonly family: string;
  readonly isTest: boolean;
}

export function placeOf(file: string): Place {
  const module = moduleName(file);
  return {
    path: file,
    folder: path.posix.dirname(file),
    module,
    lowerCaseModule: module.toLowerCase(),
    family: languageOf(file).family,
    isTest: TEST.test(file),
  };
}

/** A factor of 1 for the origin itself, and mostly less for the others. */
export type Closeness = (place: Place, hints: Hints) => number;

/** `importers` are the files that hold one of the origin's anchors. */
export function closenessTo(origin: SourceFile, importers: ReadonlySet<string>): Closeness {
  const words = new Set(origin.code.join("\n").match(/\w+/g));
  const home = placeOf(origin.path);
  return (place, { isDistinct, receiver }) => {
    if (place.path === home.path) return 1;
    const isLinked = importers.has(place.path) || words.has(place.module);
    const [linked, unlinked] = place.folder === home.folder ? FACTORS.sameFolder : FACTORS.otherFolder;
    const isNamed = receiver.length > 2 && place.lowerCaseModule.includes(receiver);
    const nearness = (isLinked ? linked : unlinked) + (isNamed ? FACTORS.receiver : 0);
    const language = home.family === "data" || place.family === home.family ? 1 : FACTORS.otherLanguage;
    return Math.max(nearness, isDistinct ? FACTORS.distinct : 0) * language * (place.isTest ? FACTORS.test : 1);
  };
}
