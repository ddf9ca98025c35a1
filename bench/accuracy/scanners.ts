// The scanners under comparison. The others run as programs with their default rules, and never use the network.
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fingerprint } from "../../src/findings/fingerprint.ts";
import { createScanner } from "../../src/leaks/scanner.ts";
import { EXITS, isOnPath, KINGFISHER, SECRETLINT } from "../harness/peers.ts";
import { CACHE } from "./fetch.ts";

/** A finding that would stop a commit. `file` is from the folder that was scanned. */
export interface Alarm {
  file: string;
  line: number;
}

export interface Contestant {
  name: string;
  scan(folder: string): Alarm[];
}

export function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.relative(folder, path.join(parentPath, name)));
}

export const COMMITBRIEF: Contestant = {
  name: "commitbrief",
  scan(folder) {
    const scanner = createScanner();
    return filesIn(folder).flatMap((file) =>
      scanner
        .scan(readFileSync(path.join(folder, file)), file)
        .filter(({ severity, excused }) => severity !== "info" && !excused)
        .map(({ line }) => ({ file, line })),
    );
  },
};

interface Sarif {
  runs: {
    results: {
      locations: { physicalLocation: { artifactLocation: { uri: string }; region: { startLine: number } } }[];
    }[];
  }[];
}

function fromSarif(output: string): Alarm[] {
  const { runs }: Sarif = JSON.parse(output);
  return runs
    .flatMap(({ results }) => results.flatMap(({ locations }) => locations.slice(0, 1)))
    .map(({ physicalLocation: { artifactLocation, region } }) => ({
      file: artifactLocation.uri,
      line: region.startLine,
    }));
}

function fromLines(output: string): Alarm[] {
  return [...output.matchAll(/^(\/.*?):(\d+):\d+: /gm)].map(([, file = "", line]) => ({ file, line: Number(line) }));
}

const DIRECTORY_SCAN = ["dir", ".", "--no-banner", "--report-format", "sarif", "--report-path", "-"];
const PEERS = [
  { command: ["gitleaks", ...DIRECTORY_SCAN], read: fromSarif },
  { command: ["betterleaks", ...DIRECTORY_SCAN], read: fromSarif },
  { command: [...KINGFISHER, "--git-history", "none", "--no-dedup", "--quiet", "--format", "sarif"], read: fromSarif },
  { command: [...SECRETLINT, "--format", "unix"], read: fromLines, batch: 100 },
];

/** Through a file, since secretlint exits before a pipe has drained. */
function reportOf(program: string, args: readonly string[], cwd: string, file: string): string {
  const output = openSync(file, "w");
  // Otherwise gitleaks would follow a config file that the package ships.
  const env = { ...process.env, ...(program === "gitleaks" && { GITLEAKS_CONFIG_TOML: "extend.useDefault = true" }) };
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    env,
    stdio: ["ignore", output, "pipe"],
    maxBuffer: Infinity,
  });
  closeSync(output);
  if (!EXITS.includes(status ?? -1)) throw new Error(`${program} ended with ${status} in ${cwd}: ${stderr}`);
  return readFileSync(file, "utf8");
}

/** secretlint's time grows with the square of the number of files, so it is given a batch of them at a time. */
function batchesOf(folder: string, size: number): string[][] {
  const files = filesIn(folder).map((file) => `./${file}`);
  return Array.from({ length: Math.ceil(files.length / size) }, (_, at) => [
    "--no-glob",
    ...files.slice(at * size, (at + 1) * size),
  ]);
}

/** They take minutes, so their answers are kept by command and folder. Delete .cache/accuracy/answers after an upgrade. */
export function peersOnPath(): Contestant[] {
  return PEERS.filter(({ command }) => isOnPath(command[0] ?? "")).map(
    ({ command: [name = "", ...args], read, batch }) => ({
      name,
      scan(folder) {
        const kept = path.join(CACHE, "answers", `${name}-${fingerprint(folder, ...args)}.json`);
        if (!existsSync(kept)) {
          mkdirSync(path.dirname(kept), { recursive: true });
          const alarms = (batch ? batchesOf(folder, batch) : [[]])
            .flatMap((files) => read(reportOf(name, [...args, ...files], folder, `${kept}.report`)))
            .map(({ file, line }) => ({ file: path.relative(folder, path.resolve(folder, file)), line }));
          writeFileSync(kept, JSON.stringify(alarms));
        }
        return JSON.parse(readFileSync(kept, "utf8"));
      },
    }),
  );
}
