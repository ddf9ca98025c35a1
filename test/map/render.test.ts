import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import type { Commit } from "../../src/git/commits.ts";
import { createScanner } from "../../src/leaks/scanner.ts";
import { ageOf } from "../../src/map/age.ts";
import type { Chart } from "../../src/map/chart.ts";
import { renderChart } from "../../src/map/render.ts";
import { plainStyle } from "../../src/report/style.ts";
import { fake, repeatsSecret } from "../support/secrets.ts";
import { histories } from "./graphs.ts";

const NOW = Date.parse("2026-03-31T12:00:00Z");
const scanner = createScanner();

function commit(name: string, more: Partial<Commit> = {}): Commit {
  const person = "Dev <dev@example.com>";
  const base = { parents: [], author: person, committer: person, date: "2026-03-28T12:00:00Z", message: "Change\n" };
  return { ...base, ...more, id: name.padEnd(40, "f") };
}

type Scene = { commits: Commit[]; marked?: Set<string>; labels?: Chart["labels"] };

function render({ commits, marked, labels = new Map() }: Scene, columns = Infinity, color = false) {
  const entries = commits.map((commit) => ({ ...commit, commit, isMarked: marked?.has(commit.id) ?? true }));
  const whole = { entries, labels, isFiltered: marked !== undefined, tipsOnly: false, cut: undefined };
  return renderChart(whole, scanner, { columns, colors: plainStyle(color).colors, now: NOW });
}

function branchAt({ id }: Commit, name: string): Chart["labels"] {
  return new Map([[id, [{ kind: "branch", name, commit: id }]]]);
}

const words = fc
  .array(fc.constantFrom("a", "word ", "漢字", "한", "👩‍👩‍👧", "🇯🇵", "e\u0301", "ｗ", "\t", "\x1b[31m"), {
    maxLength: 30,
  })
  .map((pieces) => pieces.join(""));

test("at any width every line fits, and the subjects start in one column", async () => {
  const texts = fc.array(fc.tuple(words, words), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(
    histories,
    texts,
    words,
    fc.integer({ min: 20, max: 200 }),
    async (nodes, texts, ref, columns) => {
      const commits = nodes.slice(0, 12).map(({ id, parents }, row) => {
        const [author, subject] = texts[row % texts.length] ?? [];
        return commit(id, {
          parents: parents.map((parent) => commit(parent).id),
          author: `${author} <>`,
          message: `#${subject}`,
        });
      });
      const page = await render({ commits, labels: branchAt(commit("c0"), `x${ref}`) }, columns);
      const lines = page.split("\n").slice(0, commits.length);
      for (const line of lines) expect(stringWidth(line)).toBeLessThanOrEqual(columns);
      expect(new Set(lines.map((line) => stringWidth(line.slice(0, line.search(/[#(]/))))).size).toBe(1);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

test("the age and the author give way to the subject", async () => {
  const commits = [commit("a", { message: "Teach the parser about trailing commas\n\nBody." })];
  const lineAt = async (columns: number) => (await render({ commits }, columns)).split("\n")[0];
  expect(await lineAt(Infinity)).toBe("● afffffff 3d Dev  Teach the parser about trailing commas");
  expect(await lineAt(40)).toBe("● afffffff 3d Teach the parser about tr…");
  expect(await lineAt(30)).toBe("● afffffff Teach the parser a…");
});

test("colour dims the context and changes no character", async () => {
  const [a, b] = [commit("a", { parents: [commit("b").id] }), commit("b")];
  const chart = { commits: [a, b], marked: new Set([a.id]), labels: branchAt(a, "main") };
  const [plain, painted] = [await render(chart), await render(chart, Infinity, true)];
  expect(plain).toBe("● afffffff 3d Dev  (main) Change\n○ bfffffff 3d Dev  Change\n\n● 1 matching   ○ 1 context");
  expect(stripVTControlCharacters(painted)).toBe(plain);
  expect(
    painted
      .split("\n")
      .slice(0, 2)
      .map((line) => line.includes("\x1b[2m")),
  ).toEqual([false, true]);
});

test.for([Infinity, 100, 60])("a secret in a subject, a name or a ref is masked at %d columns", async (columns) => {
  const secret = fake.github();
  const leaky = commit("a", { message: `Use ${secret} for now`, author: `${secret} <>` });
  const page = await render(
    { commits: [leaky, commit("b", leaky)], labels: branchAt(leaky, `try/${secret}`) },
    columns,
  );
  expect(page).toContain("Use [REDACTED] for now");
  expect(repeatsSecret(page, secret)).toBe(false);
});

test("a subject is masked in the same way whatever stands above it", async () => {
  const secret = fake.stripe();
  const above = [
    "-----BEGIN RSA PRIVATE" + " KEY-----",
    "Rename password =",
    'Open a quote "',
    "An example, not real:",
  ];
  for (const message of above) {
    const commits = [message, "Tidy up the parser", message, `Use ${secret}`].map((text, row) =>
      commit(`${row}`, { message: text }),
    );
    const page = await render({ commits });
    expect(page, message).toMatch(/Tidy up the parser\n.*\n.*Use \[REDACTED\]\n/);
  }
});

test("control characters reach no terminal", async () => {
  const nasty = commit("a", { message: "\n\nOne\x1b]0;title\x07\rtwo\u202e\r\nBody", author: "A\x1b[2J <>" });
  const [line] = (await render({ commits: [nasty], labels: branchAt(nasty, "b\u009b") })).split("\n");
  expect(line).toBe("● afffffff 3d A�[2J  (b�) One�]0;title��two�");
});

test.for([
  ["2026-03-31T11:59:30Z", "now"],
  ["2026-03-31T12:05:00Z", "now"],
  ["2026-03-31T11:01:00Z", "59m"],
  ["2026-03-31T12:00:00+02:00", "2h"],
  ["2026-03-01T12:00:00Z", "30d"],
  ["2025-04-15T12:00:00Z", "11mo"],
  ["2016-03-01T12:00:00Z", "10y"],
  ["2036-03-01T12:00:00Z", "?"],
  ["", "?"],
] as const)("the age of %s is %s", ([date, age]) => {
  expect(ageOf(date, NOW)).toBe(age);
});
