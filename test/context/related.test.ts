import { expect, test } from "vitest";
import { filler } from "../support/sandbox.ts";
import { caller, changed, changedPrice, relatedIn } from "./support.ts";

// In each language: `top` opens a long function whose `old` line becomes `now`, which calls the function in `callee`.
const braces = { pad: "    step();\n", bottom: "}\n" };
const inClass = { pad: "        step();\n", bottom: "    }\n}\n" };
const LANGUAGES = {
  ts: {
    ...braces,
    top: "export function shipCost(order: Order): number {\n    const FIRST = 1;\n",
    now: "    return roundUp(order);\n",
    callee: "export const roundUp = (order: Order) => {\n  return CALLEE;\n};\n",
    user: "export class Till {\n  pay(order) {\n    const CALLER = 1;\n    return shipCost(order);\n  }\n}\n",
  },
  go: {
    ...braces,
    top: "package shop\n\nfunc (s *Shop) shipCost(order int) int {\n    FIRST := 1\n",
    now: "    return roundUp(order)\n",
    callee: "package shop\n\nfunc roundUp(order int) int {\n\treturn CALLEE\n}\n",
    user: "package shop\n\nfunc pay(s *Shop) int {\n\tCALLER := 1\n\treturn s.shipCost(2)\n}\n",
  },
  py: {
    pad: "    step()\n",
    bottom: "",
    top: "def shipCost(order):\n    FIRST = 1\n",
    now: "    return roundUp(order)\n",
    callee: "def roundUp(order):\n    return CALLEE\n",
    user: "from ship import shipCost as cost\n\n\n\n\n\n\ndef pay():\n    CALLER = 1\n    return cost(2)\n",
  },
  java: {
    ...inClass,
    top: "class Ship {\n    int shipCost(int order) {\n        int FIRST = 1;\n",
    now: "        return Maths.roundUp(order);\n",
    callee: "class Maths {\n  static int roundUp(int order) {\n    return CALLEE;\n  }\n}\n",
    user: "class Till {\n  int pay(Ship ship) {\n    int CALLER = 1;\n    return ship.shipCost(2);\n  }\n}\n",
  },
  php: {
    ...inClass,
    top: "<?php\nclass Ship {\n    public function shipCost($order) {\n        $FIRST = 1;\n",
    now: "        return $this->roundUp($order);\n",
    callee: "<?php\ntrait Maths {\n  function roundUp($order) {\n    return CALLEE;\n  }\n}\n",
    user: "<?php\nfunction pay($ship) {\n  $CALLER = 1;\n  return $ship->shipCost(2);\n}\n",
  },
  c: {
    ...braces,
    top: "static int\nshipCost(struct order *order,\n         int zone)\n{\n    int FIRST = 1;\n#ifdef FAST\nagain:\n#endif\n",
    now: "    return roundUp(order);\n",
    callee: "int roundUp(struct order *order)\n{\n  return CALLEE;\n}\n",
    user: "void pay(void)\n{\n  int CALLER = 1;\n  shipCost(0, 2);\n}\n",
  },
  cpp: {
    ...braces,
    top: "namespace shop {\nstd::vector<int> Ship::shipCost(const Order& order) const {\n    int FIRST = 1;\n",
    now: "    return roundUp(order);\n",
    callee: "class Maths {\npublic:\n  inline int roundUp(const Order& order) {\n    return CALLEE;\n  }\n};\n",
    user: "void Till::pay() {\n  int CALLER = 1;\n  ship->shipCost(order);\n}\n",
  },
  rs: {
    ...inClass,
    top: "impl<'a> Ship<'a> {\n    pub fn shipCost(&'a self, order: &'a str) -> u32 {\n        let FIRST = 1;\n",
    now: "        maths::roundUp(order)\n",
    callee: "pub(crate) fn roundUp<T>(order: T) -> u32\nwhere\n    T: Copy,\n{\n    CALLEE\n}\n",
    user: "fn pay(ship: &Ship) {\n    let CALLER = 1;\n    ship.shipCost(2);\n}\n",
  },
  cs: {
    ...inClass,
    top: "public class Ship\n{\n    public async Task<int> shipCost(int order)\n    {\n        var FIRST = 1;\n",
    now: "        return Maths.roundUp(order);\n",
    callee: "static class Maths\n{\n    public static int roundUp(int order) =>\n        CALLEE;\n}\n",
    user: "class Till\n{\n    void Pay()\n    {\n        var CALLER = 1;\n        ship.shipCost(2);\n    }\n}\n",
  },
  rb: {
    pad: "    step\n",
    bottom: "  end\nend\n",
    top: "class Ship\n  def self.shipCost(order)\n    FIRST = 1\n",
    now: "    roundUp order\n",
    callee: "module Maths\n  def roundUp(order)\n    CALLEE\n  end\nend\n",
    user: "class Till\n  def pay\n    CALLER = 1\n    Ship.shipCost 2\n  end\nend\n",
  },
  kt: {
    ...braces,
    top: "suspend fun Order.shipCost(order: Int): Int {\n    val FIRST = 1\n",
    now: "    return roundUp(order)\n",
    callee: "internal fun <T> roundUp(order: T): Int =\n    CALLEE\n",
    user: "class Till {\n    fun pay() {\n        val CALLER = 1\n        order.shipCost(2)\n    }\n}\n",
  },
  svelte: {
    pad: "\t\tstep();\n",
    bottom: "\t}\n</script>\n<p>It's free</p>\n",
    top: "<script>\n\texport function shipCost(order) {\n\t\tconst FIRST = 1;\n",
    now: "\t\treturn roundUp(order);\n",
    callee: "<script module>\n\texport const roundUp = (order) => {\n\t\treturn CALLEE;\n\t};\n</script>\n",
    user: "<h1>CALLER</h1>\n<p>{shipCost(order)}</p>\n",
  },
};

test.each(Object.entries(LANGUAGES))(
  "a change in .%s comes with its whole function, callee and caller",
  async (extension, code) => {
    const source = (line: string) => code.top + code.pad.repeat(30) + line + code.bottom;
    const repo = changed(
      {
        [`src/ship.${extension}`]: source(code.pad),
        [`src/util/maths.${extension}`]: code.callee,
        [`app/till.${extension}`]: code.user,
        [`app/other.${extension}`]: code.callee.replace(/roundUp|Maths/g, "other$&").replace("CALLEE", "BYSTANDER"),
      },
      { [`src/ship.${extension}`]: source(code.now) },
    );
    const related = await relatedIn(repo);
    for (const marker of ["FIRST", "CALLEE", "CALLER"]) expect(related).toContain(marker);
    expect(related).not.toContain("BYSTANDER");
    expect(related).not.toMatch(/^(===|[ +-]\d*\|)/m);
  },
);

const method = (name: string, body: string) => `  ${name}() {\n    ${body}\n  }\n`;
const pool = (drain: string) =>
  `export class Pool {\n${method("drain", drain)}${method("idle", "rest();").repeat(12)}${method("fill", "this.openCount += 1;")}}\n`;

const plugin = (load: string) =>
  `export function plugin() {\n  let config;\n  function ready(resolved) {\n    config = resolved;\n  }\n${"  step();\n".repeat(30)}  function load() {\n    ${load}\n  }\n}\n`;

test.each([
  {
    name: "the users of a function that was removed",
    before: { "a.js": "export function gone() {\n  return 1;\n}\n", "b.js": "export const left = () => gone();\n" },
    after: { "a.js": null },
    holds: "left = () => gone()",
  },
  {
    name: "the other writers of a field that it reads",
    before: { "pool.js": pool("close();") },
    after: { "pool.js": pool("if (this.openCount) close();") },
    holds: "this.openCount += 1",
  },
  {
    name: "each of two writers that stand next to each other",
    before: {
      "a.js": `${method("function on", "lampState = 1;")}${method("function off", "lampState = 0;")}`,
      "b.js": "",
    },
    after: { "b.js": 'import { lampState } from "./a.js";\nexport const isLit = () => lampState;\n' },
    holds: "lampState = 0",
  },
  {
    name: "the users of an import that it removes",
    before: { "a.py": `import os\nimport shutil\n${"\n".repeat(30)}def wipe(folder):\n    shutil.rmtree(folder)\n` },
    after: { "a.py": `import os\n${"\n".repeat(30)}def wipe(folder):\n    shutil.rmtree(folder)\n` },
    holds: "shutil.rmtree(folder)",
  },
  {
    name: "the imports of its file, where no compiler checks them",
    before: { "a.py": `from os import (\n    getcwd,\n)\n${"\n".repeat(30)}def wipe(folder):\n    pass\n` },
    after: { "a.py": `from os import (\n    getcwd,\n)\n${"\n".repeat(30)}def wipe(folder):\n    rmdir(folder)\n` },
    holds: "1: from os import (\n2:     getcwd,\n3: )",
  },
  {
    name: "the readers of a constant that changed",
    before: { "limits.py": "MAX_WAIT = 30\n", "net/client.py": "def get():\n    sleep(MAX_WAIT * 1000)\n" },
    after: { "limits.py": "MAX_WAIT = 30000\n" },
    holds: "MAX_WAIT * 1000",
  },
  {
    name: "the overrides of a method that it calls",
    before: {
      "base.py": "class Base:\n    def flush_all(self):\n        pass\n\n    def close(self):\n        pass\n",
      "disk.py": "from base import Base\nclass Disk(Base):\n    def flush_all(self):\n        self.close()\n",
    },
    after: {
      "base.py":
        "class Base:\n    def flush_all(self):\n        pass\n\n    def close(self):\n        self.flush_all()\n",
    },
    holds: "self.close()",
  },
  {
    name: "the documentation of an option that it validates",
    before: {
      "check.js": "function check(options) {\n  use(options);\n}\n",
      "docs/options.md": "- `timeout`: 0 turns it off.\n",
    },
    after: { "check.js": "function check(options) {\n  if (options.timeout <= 0) fail();\n  use(options);\n}\n" },
    holds: "0 turns it off",
  },
  {
    name: "a copy of the line that it replaces",
    before: {
      "a.c": `void up(void)\n{\n#if defined(OLD) && !defined(X)\n#endif\n}\n${"\n".repeat(30)}void down(void)\n{\n#if defined(OLD) && !defined(X)\n#endif\n}\n`,
    },
    after: {
      "a.c": `void up(void)\n{\n#if 1\n#endif\n}\n${"\n".repeat(30)}void down(void)\n{\n#if defined(OLD) && !defined(X)\n#endif\n}\n`,
    },
    holds: "void down(void)",
  },
  {
    name: "the build option that a field depends on",
    before: {
      "state.h": `struct state {\n#ifndef NO_FORMS\n${"  int other;\n".repeat(60)}  char *form_data;\n#endif\n};\n`,
      "url.c": "void reset(struct state *s)\n{\n}\n",
    },
    after: { "url.c": "void reset(struct state *s)\n{\n  free(s->form_data);\n}\n" },
    holds: "#ifndef NO_FORMS",
  },
  {
    name: "the condition under which a long function calls it",
    before: {
      "a.py": "def charge_card():\n    pass\n",
      "b.py": `def run():\n    if retrying:\n${"        step()\n".repeat(80)}        charge_card()\n`,
    },
    after: { "a.py": "def charge_card():\n    send()\n" },
    holds: "if retrying:",
  },
  {
    name: "the function that undoes the changed one",
    before: { "a.rb": `def open_pool\nend\n${"\n".repeat(30)}def close_pool\n  drop\nend\n` },
    after: { "a.rb": `def open_pool\n  lease\nend\n${"\n".repeat(30)}def close_pool\n  drop\nend\n` },
    holds: "def close_pool",
  },
  {
    name: "the other writers of a closure's variable",
    before: { "a.js": plugin("run();") },
    after: { "a.js": plugin("run(config.root);") },
    holds: "config = resolved",
  },
  {
    name: "the listeners of an event that it renames",
    before: { "a.js": 'function save() {\n  emit("order_saved");\n}\n', "lib/b.js": 'on("order_saved", mail);\n' },
    after: { "a.js": 'function save() {\n  emit("order_stored");\n}\n' },
    holds: 'on("order_saved", mail)',
  },
])("a change comes with $name", async ({ before, after, holds }) => {
  expect(await relatedIn(changed(before, after))).toContain(holds);
});

test("a name in a comment or a sentence is no use of it", async () => {
  const repo = changedPrice({ "notes.js": '// netPrice(item)\nlog("see netPrice for more");\n' });
  expect(await relatedIn(repo)).toBe("");
});

test("one changed line does not fill the budget, and source comes before tests", async () => {
  const long = (name: string) => caller(name).replace("  return", `${filler(40).replace(/^/gm, "  ")}return`);
  const callers = Array.from({ length: 60 }, (_, index) => [
    [`shop${index}.js`, long(`shop${index}`)],
    [`a/shop${index}.test.js`, long(`check${index}`)],
  ]);
  const related = await relatedIn(changedPrice(Object.fromEntries(callers.flat())));
  expect(related.match(/^File: shop/gm)?.length).toBeGreaterThan(8);
  expect(related).not.toContain(".test.js");
  expect(related.length / 3).toBeLessThan(24_000 / 3);
});

test("files saved with CRLF, a byte order mark or in UTF-16 give the same related code", async () => {
  const text = `\ufeff${caller("cartTotal").replaceAll("\n", "\r\n")}`;
  const expected = await relatedIn(changedPrice());
  expect(expected).toContain("4:   return netPrice(item) * 2;");
  expect(await relatedIn(changedPrice({ "cart.js": text }))).toBe(expected);
  expect(await relatedIn(changedPrice({ "cart.js": Buffer.from(text, "utf16le") }))).toBe(expected);
});
