// npm run bench [-- CASE...]. A case is one file in cases/ whose default export is a `BenchCase`.
import { readdirSync } from "node:fs";
import os from "node:os";
import { Bench, type BenchCase } from "./harness/bench.ts";

const all = readdirSync("bench/cases").map((file) => file.replace(/\.ts$/, ""));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No such case: ${unknown.join(", ")}. The cases are: ${all.join(", ")}.`);
  process.exit(2);
}

const load = os.loadavg()[0]?.toFixed(1);
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, load ${load}, Node ${process.version}`);

for (const name of asked.length > 0 ? asked : all) {
  const { default: benchCase }: { default: BenchCase } = await import(`./cases/${name}.ts`);
  console.log(`\n## ${name}`);
  const bench = new Bench();
  try {
    await benchCase(bench);
  } finally {
    bench.cleanUp();
  }
  if (bench.hasMissed) process.exitCode = 1;
}
