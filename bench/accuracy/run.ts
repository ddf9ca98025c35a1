// npm run bench:accuracy [-- planted|development|unseen...] [--seed N] [--alone] [--list]. See docs/accuracy.md.
import { readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { fingerprint } from "../../src/findings/fingerprint.ts";
import { groupDigits } from "../../src/support/text.ts";
import { Bench } from "../harness/bench.ts";
import { Folder } from "../harness/folder.ts";
import { CACHE, fetchPackage } from "./fetch.ts";
import { PACKAGES } from "./packages.ts";
import { plantedGroups } from "./planted.ts";
import { type Alarm, COMMITBRIEF, type Contestant, filesIn, peersOnPath } from "./scanners.ts";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, alone: { type: "boolean" }, list: { type: "boolean" } },
});
const everyone = [COMMITBRIEF, ...(options.alone ? [] : peersOnPath())];
const bench = new Bench();

function printTable(corner: string, contestants: readonly Contestant[], rows: readonly (readonly string[])[]): void {
  const head = [corner, ...contestants.map(({ name }) => name)];
  console.log(`\n${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

/** A file counts as flagged when it has any alarm. */
function scorePlanted(): void {
  const groups = plantedGroups(Number(options.seed));
  const folder = new Folder(path.join(CACHE, "planted", fingerprint(JSON.stringify(groups))), {});
  const cases = groups.flatMap((group, at) =>
    group.files.map(([name, text], index) => ({ group, id: `${at}-${index}`, name, text })),
  );
  folder.write(Object.fromEntries(cases.map(({ id, name, text }) => [`${id}/${name}`, text])));
  const flagged = everyone.map(({ scan }) => new Set(scan(folder.dir).map(({ file }) => file.split(path.sep)[0])));
  const percentages = (some: typeof cases): number[] =>
    flagged.map((ids) => (100 * some.filter(({ id }) => ids.has(id)).length) / some.length);
  const row = (name: string, figures: number[]): string[] => [name, ...figures.map((figure) => figure.toFixed(1))];

  const recall = percentages(cases.filter(({ group }) => group.holdsSecrets));
  const falseAlarms = percentages(cases.filter(({ group }) => !group.holdsSecrets));
  const scores = recall.map((figure, at) => figure - (falseAlarms[at] ?? 0));
  printTable("% of files flagged", everyone, [
    ...groups.map((group) => row(group.name, percentages(cases.filter((each) => each.group === group)))),
    row("**Recall**", recall),
    row("**False-positive rate**", falseAlarms),
    row("**The difference**", scores),
  ]);
  bench.target("recall minus false-positive rate", scores[0] ?? Number.NaN, { atLeast: 70 });
  for (const { group, id, name } of options.list ? cases : []) {
    if (flagged[0]?.has(id) !== group.holdsSecrets) console.log(path.relative(".", folder.path(`${id}/${name}`)));
  }
}

/** Every alarm counts as false, though a few are credentials that their authors publish on purpose. */
function scoreClean(part: keyof typeof PACKAGES): void {
  // Only our rules have seen the development packages, so a comparison on those would not be fair.
  const contestants = part === "development" ? [COMMITBRIEF] : everyone;
  const folders = PACKAGES[part].map((each) => fetchPackage(part, each));
  const lines = folders.reduce((sum, folder) => sum + linesOfText(folder), 0);
  const alarms = contestants.map(({ scan }) => folders.flatMap((folder) => placesOf(folder, scan(folder))));
  const rates = alarms.map(({ length }) => (length * 100_000) / lines);
  printTable(`${part}: ${folders.length} packages, ${groupDigits(lines)} lines`, contestants, [
    ["Lines flagged", ...alarms.map(({ length }) => groupDigits(length))],
    ["**Per 100,000 lines**", ...rates.map((rate) => rate.toFixed(2))],
  ]);
  bench.target("false alarms per 100,000 lines", rates[0] ?? Number.NaN, { atMost: 0.2 });
  if (options.list) console.log(alarms[0]?.join("\n"));
}

/** Several alarms on one line count once. */
function placesOf(folder: string, alarms: readonly Alarm[]): string[] {
  return [...new Set(alarms.map(({ file, line }) => `${path.relative(".", path.join(folder, file))}:${line}`))];
}

function linesOfText(folder: string): number {
  return filesIn(folder).reduce((sum, file) => {
    const text = readFileSync(path.join(folder, file), "latin1");
    return text.includes("\0") ? sum : sum + text.split("\n").length - 1;
  }, 0);
}

try {
  for (const part of positionals.length > 0 ? positionals : ["planted", "development", "unseen"]) {
    if (part === "planted") scorePlanted();
    else if (part === "development" || part === "unseen") scoreClean(part);
    else throw new Error(`No such part: ${part}. The parts are planted, development and unseen.`);
  }
} finally {
  bench.cleanUp();
}
if (bench.hasMissed) process.exitCode = 1;
