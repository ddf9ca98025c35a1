// What uninstalling cannot tell from the disk alone. It is saved before the changes that it describes.
import { createHash } from "node:crypto";
import path from "node:path";
import * as z from "zod";
import type { Repository } from "../git/repository.ts";
import { readOptionalFile, readOptionalText } from "../support/files.ts";
import { entryAt, realPath } from "./disk.ts";
import { layout } from "./layout.ts";
import { remove, removeDrafts, removeIfEmpty, type Step, write } from "./steps.ts";

/** One stretch of a file that was replaced. The rest is not stored, since a config file may hold an API key. */
const editSchema = z.object({
  file: z.string(),
  start: z.int(),
  end: z.int(),
  /** In latin1; left out when there was no file. */
  replaced: z.string().optional(),
  digestAfter: z.string(),
});

/** Paths count from the common git directory, so that they hold after a move. */
const recordSchema = z.object({
  version: z.literal(1),
  createdFolders: z.array(z.string()).default([]),
  edits: z.array(editSchema).default([]),
  huskyDirs: z.array(z.string()).default([]),
  emptyHuskyHooks: z.array(z.string()).default([]),
  /** The hooks and agents that were asked for, by which `doctor` tells one that is gone from one that never was. */
  installed: z.array(z.string()).default([]),
  /** Present when husky was set up here. */
  beforeHusky: z.object({ hooksPath: z.string().optional(), hadHooks: z.boolean() }).optional(),
});

type Stored = z.infer<typeof recordSchema>;
type PathList = "createdFolders" | "huskyDirs" | "emptyHuskyHooks";

export class InstallRecord {
  readonly #repository: Repository;
  readonly #stored: Stored;

  /** A damaged record counts as empty: the hooks can be removed without it. */
  constructor(repository: Repository) {
    this.#repository = repository;
    try {
      this.#stored = recordSchema.parse(JSON.parse(readOptionalText(layout(repository).record) ?? ""));
    } catch {
      this.#stored = recordSchema.parse({ version: 1 });
    }
  }

  get beforeHusky(): Stored["beforeHusky"] {
    return this.#stored.beforeHusky;
  }

  set beforeHusky(value: Stored["beforeHusky"]) {
    this.#stored.beforeHusky = value;
  }

  get installed(): readonly string[] {
    return this.#stored.installed;
  }

  set installed(names: readonly string[]) {
    this.#stored.installed = [...new Set(names)];
  }

  paths(list: PathList): string[] {
    return this.#stored[list].map((file) => path.resolve(this.#repository.commonDir, file));
  }

  add(list: PathList, file: string): void {
    if (!this.paths(list).includes(file)) this.#stored[list].push(this.#relative(file));
  }

  /** Notes a folder that writing a file into it is about to create. */
  addFolderIfMissing(dir: string): void {
    if (!entryAt(dir)) this.add("createdFolders", dir);
  }

  /** Changes a file of the user's in a way that `undoEdit` can take back, along with an earlier edit of ours. */
  edit(file: string, text: string): Step[] {
    const [now, after] = [readOptionalFile(file), Buffer.from(text)];
    if (now?.equals(after)) return [];
    const before = this.isUnchangedSinceEdit(file) ? this.#beforeEdit(file) : now;
    this.addFolderIfMissing(path.dirname(file));
    const edit = { file: this.#relative(file), ...difference(before, after), digestAfter: digest(after) };
    this.#stored.edits = [...this.#stored.edits.filter((other) => other.file !== edit.file), edit];
    return write(realPath(file), after);
  }

  isUnchangedSinceEdit(file: string): boolean {
    const now = readOptionalFile(file);
    return now !== undefined && digest(now) === this.#editOf(file)?.digestAfter;
  }

  /** A file that has changed again since is left as it is. */
  undoEdit(file: string): Step[] {
    if (!this.#editOf(file)) return [];
    if (!this.isUnchangedSinceEdit(file)) return removeDrafts(realPath(file));
    const before = this.#beforeEdit(file);
    return before ? write(realPath(file), before) : remove(file);
  }

  removeCreatedFolders(): Step[] {
    return this.paths("createdFolders").flatMap(removeIfEmpty);
  }

  save(): Step[] {
    return write(layout(this.#repository).record, `${JSON.stringify(this.#stored, null, 2)}\n`);
  }

  /** For a file that is unchanged since our edit. Undefined when the edit created it. */
  #beforeEdit(file: string): Buffer | undefined {
    const [edit, now] = [this.#editOf(file), readOptionalFile(file)];
    if (edit?.replaced === undefined || !now) return undefined;
    return Buffer.concat([now.subarray(0, edit.start), Buffer.from(edit.replaced, "latin1"), now.subarray(edit.end)]);
  }

  #editOf(file: string): Stored["edits"][number] | undefined {
    return this.#stored.edits.find((edit) => edit.file === this.#relative(file));
  }

  #relative(file: string): string {
    return path.relative(this.#repository.commonDir, file);
  }
}

function digest(content: Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The stretch of `after` that differs, and what `before` had there. */
function difference(before: Buffer | undefined, after: Buffer): { start: number; end: number; replaced?: string } {
  if (!before) return { start: 0, end: after.length };
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head += 1;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { start: head, end: after.length - tail, replaced: before.toString("latin1", head, before.length - tail) };
}
