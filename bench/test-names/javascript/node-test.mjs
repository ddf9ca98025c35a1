// A node:test reporter that writes down each test, but not the subtests that a test starts.

/** @param {AsyncIterable<import("node:test/reporters").TestEvent>} events */
export default async function* listing(events) {
  /** @type {string[]} */
  const titles = [];
  /** Tests end before the suite or test that holds them. @type {{ nesting: number, row: object }[]} */
  let ended = [];
  for await (const { type, data } of events) {
    if (type === "test:start") titles.splice(data.nesting, Infinity, data.name);
    // A file that cannot load is reported as a test with its path for a name.
    if ((type !== "test:pass" && type !== "test:fail") || data.name === data.file) continue;
    const { nesting, file: scope, line } = data;
    if (data.details.type !== "suite") {
      const row = { runner: "node:test", scope, id: titles.slice(0, nesting + 1).join(" "), line };
      ended = [...ended.filter((test) => test.nesting <= nesting), { nesting, row }];
    } else {
      ended = ended.map((test) => ({ ...test, nesting: Math.min(test.nesting, nesting) }));
    }
    if (nesting > 0) continue;
    for (const row of [{ file: scope, scope }, ...ended.splice(0).map((test) => test.row)]) {
      yield `${JSON.stringify(row)}\n`;
    }
  }
}
