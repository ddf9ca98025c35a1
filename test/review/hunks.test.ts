import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksBetween, parseHunks } from "../../src/review/diff/hunks.ts";
import type { FilePatch } from "../../src/review/diff/patch.ts";
import { readSuppliedPatch } from "../../src/review/diff/read-patches.ts";
import { renderDiff } from "../../src/review/diff/render.ts";
import { splitPatches } from "../../src/review/diff/split.ts";
import { matchLines } from "../../src/support/match-lines.ts";
import { Sandbox } from "../support/sandbox.ts";
import { patchOf } from "./support.ts";

const SEEDED = { seed: 1, numRuns: 300 };
// Few distinct lines, and some that look like parts of a diff.
const lines = fc.array(fc.constantFrom("a", "b", "c", "}", "", "@@ -1 +1 @@", "--- x", "+ y", "\\ z"), {
  maxLength: 40,
});
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);
const changes = (hunks) => hunks.flat().flatMap(({ kind, text }) => (kind === "context" ? [] : `${kind} ${text}`));
const asText = (file: string[]) => file.map((line) => `${line}\n`).join("");

test("the hunks hold both versions, each line under its own number", () => {
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      fc.pre(asText(before) !== asText(after));
      const all = hunksBetween(before, after, { context: 100 }).flat();
      const side = (absent, number) =>
        all.filter(({ kind }) => kind !== absent).map((line) => [line[number], line.text]);
      expect(side("added", "oldLine")).toEqual(before.map((text, index) => [index + 1, text]));
      expect(side("removed", "newLine")).toEqual(after.map((text, index) => [index + 1, text]));
    }),
    SEEDED,
  );
});

test("a single edit stays a single edit, however often the lines repeat", () => {
  fc.assert(
    fc.property(lines, fc.nat(40), (before, at) => {
      expect(changes(hunksBetween(before, before.toSpliced(at, 0, "new")))).toEqual(["added new"]);
    }),
    SEEDED,
  );
});

test("changes far apart get their own hunks, with context", () => {
  const after = numbered(100).with(4, "x").with(79, "y");
  const hunks = hunksBetween(numbered(100), after, { context: 2 });
  expect(hunks.map((hunk) => hunk.map(({ newLine }) => newLine))).toEqual([
    [3, 4, 5, 5, 6, 7],
    [78, 79, 80, 80, 81, 82],
  ]);
});

test("a large file in reverse order is matched without quadratic work", () => {
  const before = numbered(100_000);
  expect(matchLines(before, before.toReversed()).filter((origin) => origin !== -1)).toHaveLength(1);
});

test.for([
  [{ ignoreSpace: "all" }, "f(a,b)", "f( a, b )"],
  [{ ignoreSpace: "change" }, "a  b", "a b "],
  [{ ignoreSpace: "trailing" }, "a", "a\t"],
  [{ ignoreBlankLines: true }, "a", "a\n"],
] as const)("%j hides that kind of change only", ([style, before, after]) => {
  expect(hunksBetween([before], after.split("\n"), style)).toEqual([]);
  expect(hunksBetween([before], after.split("\n"))).not.toEqual([]);
  expect(hunksBetween([before], ["other"], style)).not.toEqual([]);
});

test("git's own patches are read, and the old file is worked out from the new one", () => {
  const { root } = new Sandbox();
  fc.assert(
    fc.property(lines, lines, fc.constantFrom("-U0", "-U3"), fc.boolean(), (before, after, context, endsBare) => {
      fc.pre(asText(before) !== asText(after));
      const text = endsBare && after.at(-1) ? after.join("\n") : asText(after);
      root.write({ before: asText(before), after: text });
      const diff = root.run("git", ["diff", "--no-index", context, "before", "after"]).stdout;
      expect(readSuppliedPatch({ path: "f", status: "modified", diff, after: text })).toMatchObject({ before, after });
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test.for(["@@ -1,2 +1,2 @@\n-a\n+b\n", "@@ -1 +1 @@\n-a\n+b\n+c\n", "@@ nonsense @@\n+a\n", "@@ -1 +1 @@\n?a\n"])(
  "the damaged diff %j is not taken for a whole one",
  (diff) => expect(parseHunks(diff)).toBeUndefined(),
);

test("every part fits, and together they hold every changed line", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(lines, lines), { maxLength: 5 }),
      fc.integer({ min: 80, max: 900 }),
      (files, size) => {
        const patches = files.map(([a, b], at) => patchOf(a, b, `é${at}`)).filter(({ hunks }) => hunks.length > 0);
        const { parts, unfit } = splitPatches(patches, size);
        const changed = (some: FilePatch[]) =>
          new Set(some.flatMap(({ hunks }) => hunks.flat()).filter(({ kind }) => kind !== "context"));
        expect(unfit).toEqual([]);
        expect(changed(parts.flat())).toEqual(changed(patches));
        for (const part of parts) expect(Buffer.byteLength(renderDiff(part))).toBeLessThanOrEqual(size);
      },
    ),
    SEEDED,
  );
});
