// A project's history, simulated: real source files that are added, edited and renamed, and a busy lock file.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Bench } from "./bench.ts";
import { type CommitFiles, importCommits } from "./fast-import.ts";
import type { Folder } from "./folder.ts";
import { pick, type Random, type SourceFile, seededRandom, sourceFiles } from "./real-code.ts";

const LOCKED_PACKAGES = 1500;
const COMMITS_PER_LOCK_EDIT = 7;

/** 10,000 commits on `main`, packed as a clone is, and checked out. */
export function longHistory(bench: Bench): Promise<Folder> {
  return bench.keptRepository("long-history", async (repository) => {
    await importCommits(repository, commits(10_000));
    repository.git("repack", "-a", "-d", "-f", "--quiet");
    repository.git("reset", "--hard", "--quiet");
  });
}

function* commits(count: number): Generator<CommitFiles> {
  const random = seededRandom(1);
  const sources = sourceFiles();
  const nextLockFile = lockFile(random);
  const project: { path: string; lines: string[] }[] = [];
  const newPath = (number: number, extension: string): string =>
    `src/area${random(30)}/part${random(8)}/file${number}${extension}`;

  for (let number = 0; number < count; number++) {
    const files = new Map<string, string | null>();
    if (number % 5 === 0) {
      const { extension, lines } = pick(sources, random);
      const file = { path: newPath(number, extension), lines: [...lines] };
      project.push(file);
      files.set(file.path, file.lines.join(""));
    }
    for (let edits = 1 + random(4); edits > 0; edits--) {
      // Work gathers on recent files.
      const file = pick(random(2) === 0 ? project : project.slice(-40), random);
      if (random(100) === 0) {
        files.set(file.path, null);
        file.path = file.path.replace(/file\d+/, `moved${number}-${edits}`);
      }
      edit(file.lines, sources, random);
      files.set(file.path, file.lines.join(""));
    }
    if (number % COMMITS_PER_LOCK_EDIT === 0) files.set("package-lock.json", nextLockFile());
    yield files;
  }
}

function edit(lines: string[], sources: readonly SourceFile[], random: Random): void {
  for (let hunks = 1 + random(3); hunks > 0; hunks--) {
    const donor = pick(sources, random).lines;
    const from = random(donor.length);
    lines.splice(random(lines.length + 1), random(10), ...donor.slice(from, from + 1 + random(14)));
  }
}

/** Each call gives the next version of a lock file shaped like this project's, with up to 20 packages updated. */
function lockFile(random: Random): () => string {
  const real = Object.entries<object>(JSON.parse(readFileSync("package-lock.json", "utf8")).packages).slice(1);
  const entry = (index: number): string => {
    const [name, fields] = real[index % real.length] ?? [];
    const version = `${random(12)}.${random(40)}.${random(20)}`;
    const resolved = `https://registry.example.com/${name}/-/package-${version}.tgz`;
    const integrity = `sha512-${createHash("sha512").update(resolved).digest("base64")}`;
    return `"${name}-${index}": ${JSON.stringify({ ...fields, version, resolved, integrity }, null, 2)}`;
  };
  const entries = Array.from({ length: LOCKED_PACKAGES }, (_, index) => entry(index));
  return () => {
    for (let updates = 1 + random(20); updates > 0; updates--) {
      const index = random(entries.length);
      entries[index] = entry(index);
    }
    return `{\n"packages": {\n${entries.join(",\n")}\n}\n}\n`;
  };
}
