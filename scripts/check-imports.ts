// Holds the direction of imports in src/: a folder uses its own row and the rows below. The linter finds cycles.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const ROWS = [
  ["cli", "index.ts"],
  ["gate", "mcp", "upgrade", "agents"],
  ["forge"],
  ["install"],
  ["guard"],
  ["review"],
  ["rerun"],
  ["audit", "flaky", "map", "providers"],
  ["leaks", "syntax", "archives"],
  ["policy", "store", "report"],
  ["config", "git", "findings"],
  ["support"],
];
const RELATIVE_IMPORT = /(?:from |import\()"(\.[^"]+\.ts)"/g;

function rowOf(file: string): number {
  const [folder = ""] = path.normalize(file).split(path.sep);
  return ROWS.findIndex((row) => row.includes(folder));
}

function faultsIn(file: string): string[] {
  if (rowOf(file) === -1) return [`src/${file} is in no row of scripts/check-imports.ts`];
  return [...readFileSync(path.join("src", file), "utf8").matchAll(RELATIVE_IMPORT)]
    .map(([, specifier = ""]) => path.join(path.dirname(file), specifier))
    .filter((target) => rowOf(target) < rowOf(file))
    .map((target) => `src/${file} imports upwards from src/${target}`);
}

const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
const faults = sources.flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
