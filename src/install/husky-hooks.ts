// The blocks that go into husky's hook files. They are committed, so they hold no local path.
// A block goes at the top and runs the rest itself: at the bottom, an `exit`, `exec` or `cd` would get in its way.
import path from "node:path";
import attributesBlock from "../../hooks/husky-attributes.txt?raw";
import earlierBlock from "../../hooks/husky-earlier.sh?raw";
import preCommitBlock from "../../hooks/husky-pre-commit.sh?raw";
import prePushBlock from "../../hooks/husky-pre-push.sh?raw";
import type { Repository } from "../git/repository.ts";
import { entryAt, scriptText } from "./disk.ts";
import { shown } from "./layout.ts";
import type { InstallRecord } from "./record.ts";
import { grouped, remove, removeDrafts, type Step, write } from "./steps.ts";

const SHEBANG = /^#!.*\n/;
const BLOCK = /^# >>> commitbrief:.*\r?\n[\s\S]*?^# <<< commitbrief(?:\r?\n|$)/gm;
const GATE_BLOCKS: Readonly<Record<string, string>> = { "pre-commit": preCommitBlock, "pre-push": prePushBlock };

export interface Blocks {
  readonly gate: boolean;
  /** Runs the hook that this clone had before husky. */
  readonly earlier: boolean;
}

export function blocksIn(file: string): Blocks {
  const blocks = scriptText(file).match(BLOCK) ?? [];
  const earlier = blocks.filter((block) => block.includes("hook-before-husky"));
  return { gate: blocks.length > earlier.length, earlier: earlier.length > 0 };
}

/** Whether the file holds anything but our blocks. */
export function hasOwnLines(file: string): boolean {
  return scriptText(file).replace(BLOCK, "") !== "";
}

/** Makes a hook file hold exactly these blocks, and leaves its other bytes alone. */
export function setBlocks(repository: Repository, record: InstallRecord, file: string, blocks: Blocks): Step[] {
  const wanted = [blocks.gate && GATE_BLOCKS[path.basename(file)], blocks.earlier && earlierBlock];
  return setOurLines(
    repository,
    record,
    file,
    wanted.map((block) => (block ? block.replace(SHEBANG, "") : "")).join(""),
  );
}

/** Keeps the hooks readable in a teammate's clone that has `core.autocrlf`. */
export function pinLineEnds(
  repository: Repository,
  record: InstallRecord,
  huskyDir: string,
  isWanted: boolean,
): Step[] {
  return setOurLines(repository, record, path.join(huskyDir, ".gitattributes"), isWanted ? attributesBlock : "");
}

function setOurLines(repository: Repository, record: InstallRecord, file: string, ours: string): Step[] {
  const before = scriptText(file);
  const own = before.replace(BLOCK, "");
  const shebang = SHEBANG.exec(own)?.[0] ?? "";
  const after = shebang + ours + own.slice(shebang.length);
  if (after === before) return removeDrafts(file);

  const name = shown(repository, file);
  if (entryAt(file)?.size === 0) record.add("emptyHuskyHooks", file);
  if (after === "" && !record.paths("emptyHuskyHooks").includes(file)) return grouped(`remove ${name}`, remove(file));
  const summary =
    ours.length > before.length - own.length ? `add our lines to ${name}` : `take our lines out of ${name}`;
  return grouped(summary, write(file, Buffer.from(after, "latin1")));
}
