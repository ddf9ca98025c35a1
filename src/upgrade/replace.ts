// Replaces an unpacked release so that there is a working commitbrief at every moment. See adr/0022.
// Swapping two folders takes two renames, with no commitbrief between them. So files are renamed in one by one:
// first the parts, whose names differ between versions, and then each entry point, which switches over in one step.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseTarGzip } from "nanotar";
import { UserError } from "../support/errors.ts";
import { writeFileAtomic } from "../support/files.ts";

const STAGE = ".upgrade";
/** package.json is last because it says which version is here: until it has moved, the upgrade is still due. */
const SWITCHES = ["dist/gate.cjs", "dist/index.cjs", "dist/cli.cjs", "package.json"];

export async function replaceRelease(root: string, archive: Buffer, version: string): Promise<void> {
  const stage = path.join(root, STAGE);
  fs.rmSync(stage, { recursive: true, force: true });
  let names: string[];
  try {
    names = await unpack(archive, stage);
    tryOut(stage, version);
  } catch (error) {
    fs.rmSync(stage, { recursive: true, force: true });
    throw error;
  }
  writeFileAtomic(path.join(stage, "files.json"), JSON.stringify({ version, names }));
  for (const name of names.toSorted((a, b) => SWITCHES.indexOf(a) - SWITCHES.indexOf(b))) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.renameSync(path.join(stage, name), path.join(root, name));
  }
  sweep(root, version);
}

/** Removes the old version's parts, once `version` is in place. Also finishes a sweep that was cut short. */
export function sweep(root: string, version: string): void {
  const list = path.join(root, STAGE, "files.json");
  const staged: { version?: string; names?: string[] } = fs.existsSync(list)
    ? JSON.parse(fs.readFileSync(list, "utf8"))
    : {};
  if (staged.version === version) {
    const stale = fs
      .readdirSync(path.join(root, "dist"), { withFileTypes: true })
      .filter((entry) => entry.isFile() && !staged.names?.includes(`dist/${entry.name}`));
    for (const { name } of stale) fs.rmSync(path.join(root, "dist", name));
  }
  fs.rmSync(path.join(root, STAGE), { recursive: true, force: true });
}

/** Writes the plain files of an npm tarball, and returns their paths. nanotar strips any way out of the folder. */
async function unpack(archive: Buffer, stage: string): Promise<string[]> {
  const entries = await parseTarGzip(archive, { filter: ({ type }) => type === "file" }).catch((cause: unknown) => {
    throw new UserError("The release is not a gzipped tar archive.", {
      hint: "Nothing was changed. Tell whoever publishes the release.",
      cause,
    });
  });
  return entries.map(({ name: packed, data, attrs }) => {
    const name = packed.slice(packed.indexOf("/") + 1);
    const file = path.join(stage, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, data ?? "", { mode: Number.parseInt(attrs?.mode ?? "644", 8) & 0o755 });
    return name;
  });
}

function tryOut(stage: string, version: string): void {
  const ran = spawnSync(process.execPath, [path.join(stage, "dist", "cli.cjs"), "--version"], { encoding: "utf8" });
  if (ran.stdout?.trim() === version) return;
  throw new UserError(`The release does not start as commitbrief ${version} on Node ${process.versions.node}.`, {
    hint: "Nothing was changed. Check whether it needs a later Node.",
  });
}
