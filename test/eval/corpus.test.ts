import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { type Fixture, isHeldOut, LANGUAGES, loadFixtures, readTree, type Trait, twinOf } from "../../eval/fixtures.ts";
import { loadIgnoreRules } from "../../src/config/ignore-file.ts";
import { workTreeFiles } from "../../src/config/project-files.ts";
import { scanText } from "../../src/leaks/scanner.ts";
import { newRepo } from "../support/sandbox.ts";

const fixtures = loadFixtures();
const buggy = fixtures.filter(({ clean }) => !clean);
const withTrait = (trait: Trait) => buggy.filter(({ traits }) => traits.includes(trait));

const GIVE_AWAY =
  /\b(bugs?|buggy|fixme|todo|vulnerab\w+|exploit\w*|insecure|unsafe|injection|xss|ssrf|xxe|deadlock|race condition|off.by.one|witness|fixture|intentional\w*)\b/i;

describe("the corpus", () => {
  test("has 100 pairs or more, evenly over the languages, and clean changes that look dangerous in each", () => {
    const counts = LANGUAGES.map((wanted) => buggy.filter(({ language }) => language === wanted).length);
    expect(buggy.length).toBeGreaterThanOrEqual(100);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(2);

    const unpaired = fixtures.filter(({ pair, traits }) => pair === undefined && traits.includes("looks-dangerous"));
    expect(new Set(unpaired.map(({ language }) => language))).toEqual(new Set(LANGUAGES));
  });

  test.each([
    ["cross-file", 15],
    ["beyond-diff", 20],
    ["large-refactor", 10],
    ["framework", 15],
    ["two-bugs", 5],
  ] as const)("has enough %s pairs", (trait, least) => {
    expect(withTrait(trait).length).toBeGreaterThanOrEqual(least);
  });

  test("has a witness for four pairs in five", () => {
    const witnessed = buggy.filter((fixture) => fixture.witness && readTree(fixture, "witness").size > 0);
    expect(witnessed.length / buggy.length).toBeGreaterThanOrEqual(0.8);
  });

  test("gives each buggy change one twin, which starts from the same files and ends differently", () => {
    for (const fixture of buggy) {
      const { name, language } = fixture;
      const twin = twinOf(fixture);
      expect(fixture.pair).toBe(name);
      expect(twin).toMatchObject({ clean: true, pair: name, language });
      expect(readTree(twin, "before"), name).toEqual(readTree(fixture, "before"));
      expect(readTree(twin, "after"), name).not.toEqual(readTree(fixture, "after"));
    }
    expect(fixtures.filter(({ clean, pair }) => clean && pair !== undefined)).toHaveLength(buggy.length);
  });

  test("holds out the fixtures that the hash of their name picks", () => {
    for (const { name, pair, held_out } of fixtures) expect(held_out, name).toBe(isHeldOut(pair ?? name));
  });

  test("shows the reviewer every file, with no give-away word and no secret", async () => {
    const reasonToIgnore = loadIgnoreRules(workTreeFiles(await newRepo().open()));
    for (const fixture of fixtures) {
      for (const [file, text] of [...readTree(fixture, "before"), ...readTree(fixture, "after")]) {
        const place = `${fixture.name}: ${file}`;
        expect.soft(reasonToIgnore(file), place).toBeUndefined();
        expect.soft(GIVE_AWAY.exec(`${file}\n${text}`)?.[0], place).toBeUndefined();
        expect.soft(scanText(text, { path: file }), place).toEqual([]);
      }
    }
  });

  test("has labels that agree with the diffs", () => {
    const changes = diffAll(buggy);
    for (const { name, expected, traits } of buggy) {
      const hunks = changes.filter((hunk) => hunk.fixture === name);
      for (const { file, line } of expected) {
        const isAdded = hunks.some(
          (hunk) => hunk.file === file && line >= hunk.start && line < hunk.start + hunk.added,
        );
        expect.soft(isAdded, `${name}: ${file}:${line} is an added line`).toBe(true);
      }
      const changedLines = hunks.reduce((sum, { added, removed }) => sum + added + removed, 0);
      expect.soft(changedLines >= 300, `${name} changes ${changedLines} lines`).toBe(traits.includes("large-refactor"));
      expect.soft(expected, name).toHaveLength(traits.includes("two-bugs") ? 2 : 1);
      if (traits.includes("beyond-diff")) {
        const fixture = buggy.find((each) => each.name === name);
        const files = [...readTree(fixture, "after").keys()];
        expect
          .soft(files.length, `${name} has an unchanged file`)
          .toBeGreaterThan(new Set(hunks.map(({ file }) => file)).size);
      } else if (traits.includes("cross-file"))
        expect.soft(new Set(hunks.map(({ file }) => file)).size, name).toBeGreaterThan(1);
    }
  });
});

/** The hunks of all the changes, from one run of git over two trees with a folder for each fixture. */
function diffAll(changes: readonly Fixture[]) {
  const repo = newRepo();
  for (const { name, folder } of changes) {
    for (const tree of ["before", "after"].filter((tree) => existsSync(path.join(folder, tree)))) {
      cpSync(path.join(folder, tree), path.join(repo.dir, tree, name), { recursive: true });
    }
  }
  const { stdout } = repo.run("git", ["diff", "--no-index", "--find-renames", "--unified=0", "before", "after"]);
  return stdout.split(/^diff --git /m).flatMap((patch) => {
    const [, fixture, file] = /^\S+ b\/\w+\/([^/]+)\/(.+)/.exec(patch) ?? [];
    return [...patch.matchAll(/^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(
      ([, removed = 1, start, added = 1]) => ({
        fixture,
        file,
        start: Number(start),
        added: Number(added),
        removed: Number(removed),
      }),
    );
  });
}
