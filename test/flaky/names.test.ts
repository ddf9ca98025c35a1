import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readTests, testAt, testId } from "../../src/flaky/read-tests.ts";
import { PROJECT } from "../support/sandbox.ts";
import { marksIn } from "./marked.ts";

const SAMPLES = path.join(PROJECT, "fixtures/flaky/names");

test.each(fs.readdirSync(SAMPLES))("each marked line of %s has its test's name, a doubt or no test", async (name) => {
  const content = fs.readFileSync(path.join(SAMPLES, name), "utf8");
  for (const text of [content, `\ufeff${content.replaceAll("\n", "\r\n")}`]) {
    const file = await readTests({ path: name, content: text });
    const found = marksIn(content).map(([line]) => {
      const test = testAt(file, line);
      return [line, test?.name ? testId(test.name) : test ? "doubt" : "none"];
    });
    expect(found).toEqual(marksIn(content));
  }
});

const namesIn = async (path: string, content: string) =>
  (await readTests({ path, content })).tests.map(({ name }) => name);

test("a block that a syntax error leaves open puts every name in doubt", async () => {
  const names = await namesIn(
    "a.test.js",
    'describe("a", () => {\n  it("b", () => { x(; }}});\n  it("c", () => {});\n});',
  );
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter(Boolean)).toEqual([]);
});

test("a file's own function called `test` declares none", async () => {
  expect(await namesIn("a.test.js", 'function test(text, check) {}\ntest("a", () => {});')).toEqual([]);
});

test("under node:test, a title that is unique matches without its suite", async () => {
  const content = 'import "node:test";\ndescribe("a", () => { it("b", f); it("c", f); });\nit("c", f);';
  expect((await namesIn("a.test.js", content)).map(({ pattern }) => pattern)).toEqual(["(?:a )?b", "a c", "c"]);
});
