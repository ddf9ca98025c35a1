// Installing and uninstalling first compare the disk with what should be there, and then apply the steps that
// close the gap. So a dry run is the plan unapplied, and a run that was cut short is finished by the next.
import fs from "node:fs";
import path from "node:path";
import { writeFileAtomic } from "../support/files.ts";
import { entryAt, isExecutable, namesIn } from "./disk.ts";

export const EXECUTABLE = 0o755;

export interface Step {
  /** What the user is told, as in "Would write …". A step that only tidies up has none. */
  readonly summary?: string;
  apply(): void | Promise<void>;
}

export interface Plan {
  readonly steps: readonly Step[];
  /** What the user should know, or still has to do. */
  readonly notes: readonly string[];
}

export const NOTHING_TO_DO: Plan = { steps: [], notes: [] };

export async function applySteps(steps: readonly Step[]): Promise<void> {
  for (const step of steps) await step.apply();
}

/** Several steps under one summary, or none when there are none. */
export function grouped(summary: string, steps: readonly Step[]): Step[] {
  return steps.length === 0 ? [] : [{ summary, apply: () => applySteps(steps) }];
}

/** Gives a file this content, unless it has it. Without a mode, an existing file keeps its own. */
export function write(file: string, content: string | Buffer, mode?: number): Step[] {
  const existing = entryAt(file);
  const sameContent = existing?.isFile() && fs.readFileSync(file).equals(Buffer.from(content));
  if (sameContent && (mode !== EXECUTABLE || isExecutable(file))) return [];
  const keptMode = existing?.isFile() ? existing.mode & 0o7777 : undefined;
  return [...removeDrafts(file), { apply: () => writeFileAtomic(file, content, mode ?? keptMode) }];
}

export function remove(target: string): Step[] {
  return entryAt(target) ? [{ apply: () => fs.rmSync(target, { recursive: true, force: true }) }] : [];
}

export function move(from: string, to: string): Step {
  return { apply: () => fs.renameSync(from, to) };
}

/** Removes a folder if, by the time of this step, nothing is left in it. */
export function removeIfEmpty(dir: string): Step[] {
  const apply = (): void => {
    if (entryAt(dir)?.isDirectory() && namesIn(dir).length === 0) fs.rmdirSync(dir);
  };
  return entryAt(dir) ? [{ apply }] : [];
}

/** Removes what `writeFileAtomic` left beside a file when it was killed. */
export function removeDrafts(file: string): Step[] {
  const [dir, name] = [path.dirname(file), path.basename(file)];
  return namesIn(dir)
    .filter((other) => other.startsWith(name) && /^\.\d+-\w+\.tmp$/.test(other.slice(name.length)))
    .flatMap((draft) => remove(path.join(dir, draft)));
}
