import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineByIndentation } from "../../src/syntax/indentation.ts";
import { languageOf } from "../../src/syntax/languages.ts";
import { outlineByGrammar } from "../../src/syntax/outline.ts";
import { codeOf, wordsOf } from "../../src/syntax/words.ts";

const told = (declarations) =>
  declarations.map(({ kind, name, line, lastLine }) => `${kind} ${name} ${line}-${lastLine}`);
const byIndentation = (path: string, source: string) =>
  outlineByIndentation(codeOf(source.split("\n"), languageOf(path)));

test.each([
  [
    "a.ts",
    "const LIMIT = 3;\nclass Cart {\n  #items = [];\n  total() {\n    const sum = 0;\n    return sum;\n  }\n}",
    ["value LIMIT 1-1", "type Cart 2-8", "value items 3-3", "function total 4-7"],
  ],
  [
    "a.py",
    "LIMIT = 3\nclass Cart(Base):\n    def total(self):\n        sum = 0\n        return sum",
    ["value LIMIT 1-1", "type Cart 2-5", "function total 3-5"],
  ],
  [
    "a.php",
    "<?php\nclass Cart\n{\n    const LIMIT = 3;\n    private $items;\n    function total()\n    {\n    }\n}",
    ["type Cart 2-9", "value LIMIT 4-4", "value items 5-5", "function total 6-8"],
  ],
  [
    "A.java",
    "class Cart {\n  static final int LIMIT = 3;\n  int total() {\n    int sum = 0;\n  }\n}",
    ["type Cart 1-6", "value LIMIT 2-2", "function total 3-5"],
  ],
])("the grammar and the indentation of %s give the same outline", async (path, source, expected) => {
  expect(told(await outlineByGrammar(source, languageOf(path).grammar))).toEqual(expected);
  expect(told(byIndentation(path, source))).toEqual(expected);
});

test("C is outlined past its macros, labels and comments", () => {
  const source = [
    "#define MAX(a, b) \\",
    "  ((a) > (b))",
    "struct conn {",
    "  char *name; /* int fake(void) { */",
    "};",
    "static struct conn *open_conn(int fd,",
    "                              int flags)",
    "{",
    "#ifdef X",
    "  if(fd) close(fd);",
    "#endif",
    "out:",
    "  return make(fd);",
    "}",
  ];
  expect(told(byIndentation("a.c", source.join("\n")))).toEqual([
    "value MAX 1-2",
    "type conn 3-5",
    "value name 4-4",
    "function open_conn 6-14",
  ]);
});

test.each([
  [
    "a.h",
    "#ifndef CART_H\n#define CART_H\ntypedef struct cart_s {\n  int n;\n} Cart;\nclass Line;\n#endif",
    ["type cart_s 3-5", "type Cart 3-5", "value n 4-4"],
  ],
  [
    "a.cc",
    'namespace shop {\nclass SHOP_API Cart {\n  Cart(int n)\n      : n_(n) {}\n};\nextern "C" int total() {\n}\n}',
    ["type Cart 2-5", "function Cart 3-4", "function total 6-7"],
  ],
  [
    "a.rs",
    "use std::{\n    fmt,\n};\npub(crate) enum State {\n    Closed(Cause),\n}\nimpl From<u8> for State {\n}",
    ["type State 4-6", "value Closed 5-5", "type State 7-8"],
  ],
  [
    "A.cs",
    "class A\n{\n  object Read(object value)\n  {\n  }\n  void IDisposable.Dispose()\n  {\n  }\n  int N\n  {\n    get { return 1; }\n  }\n}",
    ["type A 1-13", "function Read 3-5", "function Dispose 6-8", "value N 9-12", "function  11-11"],
  ],
  [
    "a.rb",
    "module Shop\n  class Shop::Cart\n    def text\n      <<-TEXT\nTotal\nTEXT\n    end\n  private\n      def n\n      end\n  end\nend",
    ["type Shop 1-12", "type Cart 2-11", "function text 3-7", "function n 9-10"],
  ],
  [
    "A.kt",
    'class Cart private constructor() {\n  fun List<out T>?.text() = """\nTotal\n""".trim()\n  fun interface Rule {\n  }\n}\nobject Shop {\n}',
    ["type Cart 1-7", "function text 2-4", "type Rule 5-6", "type Shop 8-9"],
  ],
])("%s is outlined without a grammar", (path, source, expected) => {
  expect(told(byIndentation(path, source))).toEqual(expected);
});

test("a word is told apart by its use", () => {
  const [code] = codeOf(['cart.total += tax("vat_rate", `for ${zone} only`); // not(this)'], languageOf("a.js"));
  expect(wordsOf(code).map(({ text, use }) => `${use} ${text}`)).toEqual([
    "read cart",
    "write total",
    "call tax",
    "key vat_rate",
    "read zone",
  ]);
});

test("any text keeps its lines, and every declaration lies within them", () => {
  const pieces = [
    "\n",
    "  ",
    "\t",
    "{",
    "}",
    "(",
    ")",
    '"',
    "'",
    "`",
    '"""',
    "/*",
    "*/",
    "//",
    "#",
    "\\",
    "def f",
    "int g",
    "class C",
    "=",
    "\r",
    "\u2028",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 60 }).map((parts) => parts.join(""));
  const holds = fc.property(text, fc.constantFrom("a.c", "a.rb", "a.rs", "a.lua"), (source, path) => {
    const lines = source.split("\n");
    expect(codeOf(lines, languageOf(path))).toHaveLength(lines.length);
    for (const { line, lastLine } of byIndentation(path, source))
      expect(line <= lastLine && lastLine <= lines.length).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});
