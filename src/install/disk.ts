// Looking at hooks on disk. Text is read as latin1, which gives back the very same bytes when it is written.
import fs from "node:fs";
import { readOptionalFile } from "../support/files.ts";

/** More than any script; a larger hook is a compiled program, and there is nothing to learn from reading it. */
const LARGEST_SCRIPT = 1024 * 1024;

/** What is at a path, without following a link. */
export function entryAt(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch {
    return undefined;
  }
}

/** The names in a folder; none when it is missing. */
export function namesIn(dir: string): string[] {
  return fs.existsSync(dir) && fs.statSync(dir).isDirectory() ? fs.readdirSync(dir).sort() : [];
}

/** Whether git would run this file as a hook. */
export function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    // Windows has no executable bit. There git runs a hook that begins with `#!`.
    return fs.statSync(file).isFile() && (process.platform !== "win32" || scriptText(file).startsWith("#!"));
  } catch {
    return false;
  }
}

/** A hook's text; empty when there is none to read. */
export function scriptText(file: string): string {
  if (!fs.existsSync(file) || fs.statSync(file).size > LARGEST_SCRIPT) return "";
  return readOptionalFile(file)?.toString("latin1") ?? "";
}

export function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : file;
}

/** Whether two paths hold the same link, or the same bytes with the same mode. */
export function sameEntry(one: string, other: string): boolean {
  const [a, b] = [entryAt(one), entryAt(other)];
  if (!a || !b || a.mode !== b.mode || a.size !== b.size) return false;
  if (a.isSymbolicLink()) return fs.readlinkSync(one) === fs.readlinkSync(other);
  return a.isFile() && fs.readFileSync(one).equals(fs.readFileSync(other));
}
