// How likely a name in one file is the same thing as that name in a changed file.
import path from "node:path";
import { languageOf } from "../../syntax/languages.ts";
import type { SourceFile } from "./source-file.ts";

const TEST =
  /(^|\/)(tests?|specs?|e2e|__tests__|fixtures?|testdata|examples?|mocks?)\/|[._-](test|spec)s?\.\w+$|(^|\/)test_|[a-z]Tests?\.\w+$/;
/** Files that are never offered unasked: they hold credentials, history or bulk data. */
const NEVER_RELATED =
  /(^|\/)(\.env[^/]*|\.\w+rc|change(log|s)[^/]*|history\.\w+|release[-_]?notes[^/]*)$|\.(env|pem|key|crt|tfvars|tfstate|csv|tsv|svg|snap|log|lock|map|po|patch|diff|jsonl|ipynb)$/i;
/** These files go by their folder's name, as every file of a Go package does. */
const NAMELESS = /(^|\/)(index|mod|lib|main|__init__)\.\w+$|\.go$/;

const FACTORS = {
  /** One file names the other, as an import does. */
  linked: 0.9,
  sameFolder: 0.5,
  distinct: 0.75,
  /** Added when the receiver names the file. */
  receiver: 0.3,
  unrelated: 0.2,
  otherLanguage: 0.4,
  test: 0.3,
};

export function mayBeRelated(file: string): boolean {
  return !NEVER_RELATED.test(file);
}

/** The word by which other files import this one. */
export function moduleName(file: string): string {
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
  /** The `cart` of `cart.total()`, which likely names the file that declares `total`. */
  readonly receiver: string | undefined;
}

/** A factor of about 1 for the origin itself, and less for the others. */
export type Closeness = (file: string, hints: Hints) => number;

/** `importers` are the files that hold one of the origin's anchors. */
export function closenessTo(origin: SourceFile, importers: ReadonlySet<string>): Closeness {
  const words = new Set(origin.code.join("\n").match(/\w+/g));
  const folder = path.posix.dirname(origin.path);
  const judge = (file: string): { place: number; kind: number; name: string } => {
    const name = moduleName(file);
    const isLinked = importers.has(file) || words.has(name);
    const isBeside = path.posix.dirname(file) === folder;
    const isOtherLanguage = origin.language.family !== "data" && languageOf(file).family !== origin.language.family;
    return {
      name: name.toLowerCase(),
      place: (isLinked ? FACTORS.linked : isBeside ? FACTORS.sameFolder : FACTORS.unrelated) * (isBeside ? 1 : 0.9),
      kind: (isOtherLanguage ? FACTORS.otherLanguage : 1) * (TEST.test(file) ? FACTORS.test : 1),
    };
  };
  const known = new Map<string, ReturnType<typeof judge>>();
  return (file, { isDistinct, receiver = "" }) => {
    if (file === origin.path) return 1;
    const judged = known.get(file) ?? judge(file);
    known.set(file, judged);
    const isNamed = receiver.length > 2 && judged.name.includes(receiver.toLowerCase());
    return Math.max(judged.place + (isNamed ? FACTORS.receiver : 0), isDistinct ? FACTORS.distinct : 0) * judged.kind;
  };
}
