import fc from "fast-check";
import { expect, test } from "vitest";
import { hasCommand, renderCommand, templateFor } from "../../src/rerun/command.ts";
import { escapeRegExp } from "../../src/support/pattern.ts";

const target = (path: string, title: string, suite = "") => ({
  path,
  line: 7,
  name: { suite, test: title, pattern: escapeRegExp(title) },
});

test("fills in each placeholder, once", () => {
  const template = ["run", "{{.File}}:{{ .Line }}", "{{.Dir}}", "--name={{.Suite}}#{{.Test}}", "^{{.TestPattern}}$"];
  expect(renderCommand(template, target("a b/c.test.js", "$& {{.File}}", "S"))).toEqual([
    "run",
    "a b/c.test.js:7",
    "a b",
    "--name=S#$& {{.File}}",
    String.raw`^\$& \{\{\.File\}\}$`,
  ]);
});

test("a path or a pattern that starts like an option is respelt, and such a name is refused", () => {
  const hyphens = target("-p/a.test.js", "--watch");
  const template = ["{{.File}}", "{{.Dir}}", "{{.TestPattern}}", "--name={{.Test}}"];
  expect(renderCommand(template, hyphens)).toEqual(["./-p/a.test.js", "./-p", "[-]-watch", "--name=--watch"]);
  expect(renderCommand(["{{.Suite}}{{.Test}}"], hyphens)).toBeUndefined();
});

test("whatever the names, each element stays one argument and none becomes an option", () => {
  const text = fc.string({ unit: fc.constantFrom(..."-@+/.a $'\"{}\\(["), minLength: 1 });
  const template = ["{{.File}}", "{{.Dir}}", "{{.TestPattern}}"];
  const property = fc.property(text, text, (path, title) => {
    const argv = renderCommand(template, target(path, title));
    expect(argv.map((argument) => /^[-@+]/.test(argument))).toEqual([false, false, false]);
    expect(title).toMatch(new RegExp(`^${argv[2]}$`));
    expect(renderCommand(["{{.Test}}"], target(path, title))).toEqual(/^[-@+]/.test(title) ? undefined : [title]);
  });
  fc.assert(property, { seed: 6 });
});

test("in a map, the first glob that matches gives the command", () => {
  const command = { "e2e/**": ["playwright"], "slow/": [], "*.ts": ["vitest"] };
  const files = ["e2e/a.test.ts", "src/a.test.ts", "slow/a.test.ts", "test_a.py"];
  expect(files.map((file) => templateFor(command, file))).toEqual([["playwright"], ["vitest"], undefined, undefined]);
  expect([command, [], {}, { "*": [] }].map(hasCommand)).toEqual([true, false, false, false]);
});
