// The detector alone, with all its rules, on one core: real code, a lock file, and text made to slow it down.
import { readFileSync } from "node:fs";
import { createScanner } from "../../src/leaks/scanner.ts";
import type { Bench } from "../harness/bench.ts";
import { sourceFiles } from "../harness/real-code.ts";

const ROUNDS = 7;
/** Repeated end to end, each of these sends a finder to work at every few bytes. */
export const HOSTILE = [
  "password=",
  'password="',
  "token=a1:",
  "-eyJhbGciOiJ9",
  "ghp_a1",
  "://a:b",
  "-----BEGIN PRIVATE KEY-----",
  "kind: Secret\ndata:\n",
  "curl -u -p ",
  "%2525",
  "QUJD",
  "a\0",
  "password: [",
  "password:\n ",
  "name: password\n",
  'login("a",',
  "<password>",
  "echo a ",
  "basic ",
  "\x1b[0m",
];

const scanner = createScanner();

/** In MB/s, for the fastest round. Processor time includes the collector's and the compiler's threads. */
function throughput(files: readonly { content: Buffer; path: string }[], rounds: number): number {
  const bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  const microseconds = Array.from({ length: rounds }, () => {
    const started = process.cpuUsage();
    for (const { content, path } of files) scanner.scan(content, path);
    const { user, system } = process.cpuUsage(started);
    return user + system;
  });
  return bytes / Math.min(...microseconds);
}

export default function textCase(bench: Bench): void {
  const code = sourceFiles().map(({ extension, lines }) => ({
    content: Buffer.from(lines.join("")),
    path: `src/file${extension}`,
  }));
  bench.target(`MB/s on ${code.length} source files`, throughput(code, ROUNDS), { atLeast: 150 });

  const lockFile = { content: readFileSync("package-lock.json"), path: "package-lock.json" };
  console.log(`- MB/s on a lock file: ${throughput(Array(100).fill(lockFile), ROUNDS).toFixed(0)}`);

  const hostile = HOSTILE.map((unit) => {
    const [small = 0, large = 0] = [0.2, 0.8].map((megabytes) =>
      throughput([{ content: Buffer.alloc(megabytes * 1e6, unit), path: "a" }], 2),
    );
    return { speed: large, growth: (4 * small) / large };
  });
  bench.target("MB/s on the slowest hostile text", Math.min(...hostile.map(({ speed }) => speed)), { atLeast: 5 });
  // The limit on crowds of clues helps with neither of these.
  const slowest = (units: string[]): string =>
    Math.min(...units.map((unit) => throughput([{ content: Buffer.alloc(2e5, unit), path: "a" }], 2))).toFixed(1);
  console.log(`- MB/s with those clues spaced out: ${slowest(HOSTILE.map((unit) => unit.padEnd(33)))}`);
  console.log(`- MB/s with a password on every line: ${slowest([`password=${"a1".repeat(2)}Walrus!\n`])}`);
  // Half on top allows for noise; quadratic growth would give 16.
  bench.target("the time for 4 times the hostile text", Math.max(...hostile.map(({ growth }) => growth)), {
    atMost: 6,
  });
}
