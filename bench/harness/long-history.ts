// A monorepo's history, simulated from real source files. It is shaped like Vite's, where 9,620 commits bring 960 MB of
// new blobs for 65 MB of patches: most commits make a small edit to a large file, which git packs in long delta chains.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Bench } from "./bench.ts";
import { type CommitFiles, importCommits } from "./fast-import.ts";
import type { Folder } from "./folder.ts";
import { pick, type Random, type SourceFile, seededRandom, sourceFiles, sourceText } from "./real-code.ts";

interface ProjectFile {
  path: string;
  readonly lines: string[];
}

const LOCKED_PACKAGES = 700;
const CORE_FILES = 60;
const PLAYGROUNDS = 80;
/** How many commits pass between two of each kind. */
const EVERY = { newFile: 4, lockEdit: 8, release: 12, move: 25, folderMove: 400 };

/** 10,000 commits on `main`, packed as a clone is, and checked out. */
export function longHistory(bench: Bench): Promise<Folder> {
  return bench.keptRepository("monorepo-history", async (repository) => {
    await importCommits(repository, commits(10_000));
    repository.git("repack", "-a", "-d", "-f", "--quiet");
    repository.git("reset", "--hard", "--quiet");
  });
}

function* commits(count: number): Generator<CommitFiles> {
  const random = seededRandom(1);
  const sources = sourceFiles();
  const nextLockFile = lockFile(random);
  const core = Array.from({ length: CORE_FILES }, (_, index) => ({
    path: `packages/core/src/node/area${index % 6}/module${index}.ts`,
    lines: sourceText(sources, random, 5000 + random(50_000)).split(/^/m),
  }));
  const changelog: ProjectFile = { path: "packages/core/CHANGELOG.md", lines: [] };
  const small: ProjectFile[] = [];

  for (let number = 0; number < count; number++) {
    const files = new Map<string, string | null>();
    const write = ({ path, lines }: ProjectFile): unknown => files.set(path, lines.join(""));
    const change = (file: ProjectFile, path = file.path): void => {
      if (path !== file.path) files.set(file.path, null);
      file.path = path;
      edit(file.lines, sources, random);
      write(file);
    };

    if (number % EVERY.newFile === 0) {
      const { extension, lines } = pick(sources, random);
      const path = `playground/case${random(PLAYGROUNDS)}/src/part${random(4)}/file${number}${extension}`;
      small.push({ path, lines: lines.slice(0, 20 + random(150)) });
      small.slice(-1).forEach(write);
    }
    for (let edits = random(3); edits > 0; edits--) change(pick(core, random));
    // Work gathers on recent files.
    for (let edits = 1 + random(3); edits > 0; edits--) change(pick(random(2) ? small : small.slice(-40), random));
    for (const [file, path] of moves(small, number, random)) change(file, path);
    if (number % EVERY.release === 0) {
      changelog.lines.unshift(`## ${number}\n`, ...Array.from({ length: 3 }, () => changelogEntry(random)));
      write(changelog);
    }
    if (number % EVERY.lockEdit === 0) files.set("package-lock.json", nextLockFile());
    yield files;
  }
}

/** Files that this commit moves, and their new paths: now and then one file, and rarely whole folders. */
function* moves(files: readonly ProjectFile[], number: number, random: Random): Generator<[ProjectFile, string]> {
  if (number % EVERY.move === 0) {
    const file = pick(files, random);
    yield [file, file.path.replace(/(file|moved)\d+/, `moved${number}`)];
  }
  if (number % EVERY.folderMove !== 0) return;
  const prefix = `playground/case${random(8) + 1}`;
  for (const file of files.filter(({ path }) => path.startsWith(prefix))) {
    yield [file, file.path.replace(/\/src\d*\//, `/src${number}/`)];
  }
}

function changelogEntry(random: Random): string {
  const id = createHash("sha1")
    .update(String(random(1e9)))
    .digest("hex");
  return `* fix: handle case ${random(9999)} ([${id.slice(0, 7)}](https://example.com/project/commit/${id}))\n`;
}

function edit(lines: string[], sources: readonly SourceFile[], random: Random): void {
  for (let hunks = 1 + random(2); hunks > 0; hunks--) {
    const donor = pick(sources, random).lines;
    const from = random(donor.length);
    lines.splice(random(lines.length + 1), random(12), ...donor.slice(from, from + 1 + random(14)));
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
