import { field, findAll, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import type { Call } from "../calls.ts";
import { named, type Signs } from "./signs.ts";

export const goSigns: Signs = {
  sleep: [/^time\.Sleep\(/, waitsForTimerAlone],
  fakeTimers: [/^(testing\/)?synctest\.(Test|Run)\(/],
  random: [
    /^(math\/)?rand(\/v2)?\.(Int\w*|Uint\w*|Float\d+|N|NormFloat64|ExpFloat64|Perm|Shuffle|Read)\(/,
    /^(math\/)?rand(\/v2)?\.(NewSource|NewPCG|Seed)\(.*\.Now\(/,
  ],
  seed: [/^(math\/)?rand\.Seed\((?!.*\.Now\()/],
  clock: [/^time\.(Now|Since|Until)\(/],
  fakeClock: [/^(testing\/)?synctest\.(Test|Run)\(/],
  realTime: [],
  assertion: [named(/(^|[/.])(assert|require|is|qt)\.\w+$|(^|\.)(Expect|Ω|So|Assert|Require)(\.|$)/)],
  isAssertingSyntax: decidesFailure,
  selector: [named(/\.(Locator|QuerySelector(All)?|FindElements?|Find|(Must)?Elements?X?|Click|Text|WaitVisible)$/)],
  position: [/\.Nth\(\d+\)$/, /\.Find\.Eq\(\d+\)$/],
  mock: [named(/(^|\.)(New)?[Mm]ock[A-Z]\w*$|(^|\/)mocks?\.New\w+$/), /^new\((mocks?\.|(\w+\.)?[Mm]ock[A-Z])/],
  aliasesIn: (root) => new Map(findAll(root, ofType("import_spec")).map(importedAs)),
};

/** `<-time.After(d)` sleeps as a statement; in a `select` it is a deadline. */
function waitsForTimerAlone({ name, node }: Call): boolean {
  return name === "time.After" && node.parent?.parent?.type === "expression_statement" && node.role === "operand";
}

/** Go asserts with `if condition { t.Fatal(…) }`. A check for an error says nothing about the time. */
function decidesFailure({ role, parent }: SyntaxNode): boolean {
  if (parent?.type !== "if_statement" || (role !== "condition" && role !== "initializer")) return false;
  if (field(parent, "condition")?.text.endsWith(" != nil")) return false;
  const statements = field(parent, "consequence")?.children[0]?.children ?? [];
  return statements.some(({ text }) => /^\w+\.(Errorf?|Fatalf?|Fail(Now)?)\(/.test(text));
}

function importedAs(spec: SyntaxNode): [string, string] {
  const path = field(spec, "path")?.text.slice(1, -1) ?? "";
  const lastName = path.split("/").findLast((part) => !/^v\d+$/.test(part)) ?? "";
  return [nameOf(spec) || lastName, path];
}
