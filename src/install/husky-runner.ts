// husky's untracked `_` folder, which is what git really runs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import type { Repository } from "../git/repository.ts";
import { entryAt, isExecutable, namesIn, scriptText } from "./disk.ts";
import { shown } from "./layout.ts";
import { grouped, remove, removeDrafts, type Step, write } from "./steps.ts";

/** We mark this file when we generate the folder. husky rewrites it, so the mark is gone once husky itself has run. */
const MARKED_FILE = "husky.sh";
const MARK = "\n# Generated for commitbrief install-hooks\n";

export function hasRunner(huskyDir: string, hook: string): boolean {
  const runner = path.join(huskyDir, "_");
  return fs.existsSync(path.join(runner, "h")) && isExecutable(path.join(runner, hook));
}

export function installRunner(repository: Repository, huskyDir: string): Step[] {
  if (["pre-commit", "pre-push"].every((hook) => hasRunner(huskyDir, hook))) return [];
  const runner = path.join(huskyDir, "_");
  // The mark comes first and `h` last, so that a folder left half-written is known as ours, and as unfinished.
  const rank = ({ name }: RunnerFile): number => Number(name === "h") - Number(name === MARKED_FILE);
  const files = runnerFiles(repository).sort((a, b) => rank(a) - rank(b));
  return grouped(
    `generate husky's ${shown(repository, runner)}`,
    files.flatMap(({ name, text, mode }) =>
      write(path.join(runner, name), text + (name === MARKED_FILE ? MARK : ""), mode),
    ),
  );
}

/** Removes a folder that we generated, unless husky has taken it over since. `force` removes that one too. */
export function removeRunner(repository: Repository, huskyDir: string, force: boolean): Step[] {
  const runner = path.join(huskyDir, "_");
  const marked = path.join(runner, MARKED_FILE);
  const barelyBegun = namesIn(runner).length === removeDrafts(marked).length;
  if (!entryAt(runner) || !(force || barelyBegun || scriptText(marked).endsWith(MARK))) return [];
  const others = namesIn(runner).filter((name) => name !== MARKED_FILE);
  return grouped(`remove husky's ${shown(repository, runner)}`, [
    ...others.flatMap((name) => remove(path.join(runner, name))),
    ...remove(runner),
  ]);
}

interface RunnerFile {
  readonly name: string;
  readonly text: string;
  readonly mode: number;
}

/** Runs husky in a scratch folder: in the real one it would switch git over before it had written the hooks. */
function runnerFiles(repository: Repository): RunnerFile[] {
  const husky = path.join(path.dirname(createRequire(import.meta.url).resolve("husky")), "bin.js");
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "commitbrief-husky-"));
  try {
    fs.mkdirSync(path.join(scratch, ".git"));
    const env = { ...repository.env, HUSKY: undefined, GIT_CONFIG: path.join(scratch, "config") };
    execFileSync(process.execPath, [husky], { cwd: scratch, env });
    const runner = path.join(scratch, ".husky", "_");
    return fs.readdirSync(runner).map((name) => {
      const file = path.join(runner, name);
      return { name, text: fs.readFileSync(file, "utf8"), mode: fs.statSync(file).mode & 0o777 };
    });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
