// The launcher, and the copy of commitbrief that lets the hooks outlive the installation that they came from.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Repository } from "../git/repository.ts";
import { VERSION } from "../support/version.ts";
import { namesIn, realPath } from "./disk.ts";
import { layout, shown, withSlashes } from "./layout.ts";
import { launcherScript } from "./scripts.ts";
import { EXECUTABLE, grouped, remove, removeDrafts, type Step, write } from "./steps.ts";

/** The running commitbrief. */
export interface Program {
  /** Its dist/ folder. */
  readonly dir: string;
  readonly node: string;
}

export function runningProgram(): Program {
  return { dir: import.meta.dirname, node: process.execPath };
}

/** Type declarations, and the temporary files of a write that was killed. */
const NEVER_COPIED = /^types\b|\.tmp$/;

/**
 * Whether a folder can change or vanish without notice: it is in the cache of npx, `pnpm dlx`, `yarn dlx` or bunx,
 * or is the copy in a git directory.
 */
export function isTransient(dir: string): boolean {
  return /\/(_npx|dlx|dlx-\w+|bunx-[^/]+)\/|\/commitbrief\/program(\/[^/]+)?$/.test(withSlashes(dir));
}

/** pnpm keeps each version in a folder of its own. The link to the current one is what an upgrade moves. */
export function lastingPath(dir: string): string {
  const link = withSlashes(dir).replace(/(\/node_modules)?\/\.pnpm\/[^/]+\/node_modules\//, "/node_modules/");
  return realPath(link) === dir ? link : withSlashes(dir);
}

function filesIn(dir: string): Map<string, Buffer> {
  const names = fs.readdirSync(dir, { recursive: true, encoding: "utf8" }).sort();
  return new Map(
    names
      .filter((name) => !NEVER_COPIED.test(name) && fs.statSync(path.join(dir, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(dir, name))]),
  );
}

function digestOf(files: ReadonlyMap<string, Buffer>): string {
  const hash = createHash("sha256");
  for (const content of files.values()) hash.update(content);
  return hash.digest("hex").slice(0, 8);
}

export function isWholeCopy(dir: string): boolean {
  return dir.endsWith(`-${digestOf(filesIn(dir))}`);
}

/** Each build gets a folder of its own, so that the launcher goes from one whole copy to the next. */
export function installProgram(repository: Repository, program: Program): Step[] {
  const { programs, launcher, state } = layout(repository);
  const installation = isTransient(program.dir) ? "" : lastingPath(program.dir);
  const files = filesIn(program.dir);
  const copy = `${VERSION}-${digestOf(files)}`;
  const owned = fs.statSync(program.dir).uid === process.geteuid?.() ? "yes" : "";

  return grouped(`put commitbrief ${VERSION} and its launcher in ${shown(repository, state)}`, [
    ...[...files].flatMap(([name, content]) => write(path.join(programs, copy, name), content)),
    ...write(launcher, launcherScript({ node: withSlashes(program.node), installation, owned, copy }), EXECUTABLE),
    ...namesIn(programs).flatMap((name) => (name === copy ? [] : remove(path.join(programs, name)))),
  ]);
}

export function removeProgram(repository: Repository): Step[] {
  const { bin, programs, state, record } = layout(repository);
  return grouped(`remove commitbrief and its launcher from ${shown(repository, state)}`, [
    ...remove(bin),
    ...remove(programs),
    ...remove(path.join(state, "snapshots")),
    ...removeDrafts(record),
    ...remove(record),
  ]);
}
