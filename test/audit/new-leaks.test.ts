import fc from "fast-check";
import { expect, test } from "vitest";
import { changedRegions } from "../../src/audit/changed-regions.ts";
import { newLeaks } from "../../src/audit/new-leaks.ts";
import { type ByteRange, createScanner } from "../../src/leaks/scanner.ts";
import { filler } from "../support/sandbox.ts";
import { fake, leakLine } from "../support/secrets.ts";

const scanner = createScanner();
const file = (path: string, text: string) => ({ path, content: Buffer.from(text) });
const addedLines = (before: string, after: string) =>
  newLeaks(scanner, file("a.js", before), file("a.js", after)).map(({ line }) => line);

const old = leakLine();
const key = fake.pem();
const comment = "// commitbrief-ignore: sample\n";

test.each([
  ["moving its line", old + filler(200), filler(200) + old, []],
  ["indenting it", old, `if (x) {\n  ${old}}\n`, []],
  ["changing line endings", filler(3) + old, (filler(3) + old).replaceAll("\n", "\r\n"), []],
  ["ending the last line", old.trim(), old + filler(1), []],
  ["adding a byte order mark", old, `\ufeff${old}`, []],
  ["removing the comment above it", comment + old, old, []],
  ["removing the comment beside it", `${old.trim()} ${comment}`, old, [1]],
  ["editing its line", old, old.replace("token", "other"), [1]],
  ["a copy further down", old + filler(200), old + filler(200) + old, [202]],
  ["a copy just above", filler(1) + old, old + filler(1) + old, [1]],
  ["an unexcused copy of an excused line", comment + old, old + comment + old, [1]],
  ["a second private key", key, key + fake.pem(), [key.split("\n").length]],
])("with an old secret, %s", (_, before, after, lines) => {
  expect(addedLines(before, after)).toEqual(lines);
});

test.each([
  ["test/fixtures/key.pem", "config/server.pem", 1],
  ["config/server.pem", "test/fixtures/key.pem", 0],
  ["config/server.pem", "deploy/server.pem", 0],
  ["test/a.pem", "test/b.pem", 0],
])("moving a private key from %s to %s adds %i", (from, to, count) => {
  expect(newLeaks(scanner, file(from, key), file(to, key))).toHaveLength(count);
});

/** Lines that repeat a lot, as in a lock file, and edits to them. */
const lines = fc.array(
  fc.nat(30).map((n) => `${"entry ".repeat(n % 7)}${n}\n`),
  { maxLength: 600, size: "max" },
);
const edits = fc.array(fc.tuple(fc.nat(600), fc.nat(40), fc.array(fc.string(), { maxLength: 30 })), { maxLength: 6 });
const edited = (from: string[], changes: [number, number, string[]][]) =>
  changes.reduce((text, [at, removed, inserted]) => text.toSpliced(at, removed, ...inserted), from);

function outside(content: Buffer, regions: ByteRange[]) {
  const starts = [0, ...regions.map(({ to }) => to)];
  return starts.map((start, index) => content.toString("latin1", start, regions[index]?.from)).join("");
}

test("what lies outside the changed regions is the same in both versions, and regions are whole lines", () => {
  const property = fc.property(lines, edits, (original, changes) => {
    const [before, after] = [original, edited(original, changes)].map((text) => Buffer.from(text.join("")));
    const regions = changedRegions(before, after);
    expect(outside(after, regions.after)).toBe(outside(before, regions.before));
    for (const { from, to } of regions.after) {
      expect(from === 0 || after[from - 1] === 0x0a).toBe(true);
      expect(to === after.length || after[to - 1] === 0x0a).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("among any edits, a new secret is found and an old one is not", () => {
  const added = leakLine();
  const property = fc.property(lines, edits, fc.nat(600), fc.nat(600), fc.nat(600), (original, changes, ...places) => {
    const before = original.toSpliced(places[0], 0, old);
    const after = edited(original, changes)
      .toSpliced(places[1], 0, `\n${old}`)
      .toSpliced(places[2], 0, `\n${added}`)
      .join("");
    expect(addedLines(before.join(""), after)).toEqual([after.split("\n").indexOf(added.trim()) + 1]);
  });
  fc.assert(property, { seed: 1 });
});

test("scattered edits to a large file leave nearly all of it unscanned", () => {
  const before = filler(50_000);
  const after = before
    .replace(/ = \d+500;\n/g, " = 'a longer value';\nanother();\n")
    .replace(/const value2\d{3} .*\n/g, "");
  const regions = changedRegions(Buffer.from(before), Buffer.from(after)).after;
  expect(regions.reduce((sum, { from, to }) => sum + to - from, 0)).toBeLessThan(after.length / 15);
});

test("in one very long line, only the text near an edit is scanned, and a secret on the border is not new", () => {
  const padding = (length: number) => "a; ".repeat(length).slice(0, length);
  const [oldOnLine, added] = [old, leakLine()].map((line) => ` ${line.trim()} `);
  for (let gap = 32_700; gap < 32_800; gap += 7) {
    const [head, tail] = [padding(200_000) + oldOnLine + padding(gap), padding(gap) + oldOnLine + padding(200_000)];
    const [before, after] = [file("a.js", head + tail), file("a.js", head + added + tail)];
    const [region, ...others] = changedRegions(before.content, after.content).after;
    expect([region.to - region.from < 70_000, others]).toEqual([true, []]);
    const found = newLeaks(scanner, before, after).map(({ start }) => start - head.length);
    expect(found.map((offset) => offset > 0 && offset < added.length)).toEqual([true]);
  }
});
