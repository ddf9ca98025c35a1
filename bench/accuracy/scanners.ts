// The scanners under comparison. The others run as programs with their default rules, and never use the network.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fingerprint } from "../../src/findings/fingerprint.ts";
import { createScanner } from "../../src/leaks/scanner.ts";
import { isOnPath, KINGFISHER, SECRETLINT } from "../harness/peers.ts";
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

function fromSecretlint(output: string): Alarm[] {
  const files: { filePath: string; messages: { loc: { start: { line: number } } }[] }[] = JSON.parse(output);
  return files.flatMap(({ filePath, messages }) =>
    messages.map(({ loc }) => ({ file: filePath, line: loc.start.line })),
  );
}

const DIRECTORY_SCAN = ["dir", ".", "--no-banner", "--report-format", "sarif", "--report-path", "-"];
const PEERS = [
  { command: ["gitleaks", ...DIRECTORY_SCAN], read: fromSarif },
  { command: ["betterleaks", ...DIRECTORY_SCAN], read: fromSarif },
  { command: [...KINGFISHER, "--git-history", "none", "--no-dedup", "--quiet", "--format", "sarif"], read: fromSarif },
  { command: [...SECRETLINT, "--format", "json", "**/*"], read: fromSecretlint },
];

/** They take minutes, so their answers are kept by command and folder. Delete .cache/accuracy/answers after an upgrade. */
export function peersOnPath(): Contestant[] {
  return PEERS.filter(({ command }) => isOnPath(command[0] ?? "")).map(({ command: [name = "", ...args], read }) => ({
    name,
    scan(folder) {
      const kept = path.join(CACHE, "answers", `${name}-${fingerprint(folder, ...args)}.json`);
      if (!existsSync(kept)) {
        const { stdout, stderr } = spawnSync(name, args, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
        if (stdout === "") throw new Error(`${name} gave no report on ${folder}: ${stderr}`);
        const alarms = read(stdout).map(({ file, line }) => ({
          file: path.relative(folder, path.resolve(folder, file)),
          line,
        }));
        mkdirSync(path.dirname(kept), { recursive: true });
        writeFileSync(kept, JSON.stringify(alarms));
      }
      return JSON.parse(readFileSync(kept, "utf8"));
    },
  }));
}
