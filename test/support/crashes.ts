// What a process would leave behind if it were killed at each point of a piece of work.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { vi } from "vitest";
import type { Place } from "./sandbox.ts";

const WRITERS = ["writeFileSync", "renameSync", "rmSync", "rmdirSync", "mkdirSync", "chmodSync", "cpSync"] as const;

export type Snapshot = Record<string, { mode: number; link?: string; content?: string }>;

/** Every file, link and folder under `dir`, but those whose path matches `except`. */
export function snapshot(dir: string, except?: RegExp): Snapshot {
  const found: Snapshot = {};
  const visit = (name: string) => {
    if (except?.test(name)) return;
    const file = path.join(dir, name);
    const stats = fs.lstatSync(file);
    const { mode } = stats;
    if (stats.isSymbolicLink()) found[name] = { mode, link: fs.readlinkSync(file) };
    else found[name] = stats.isFile() ? { mode, content: fs.readFileSync(file, "latin1") } : { mode };
    if (stats.isDirectory()) for (const child of fs.readdirSync(file)) visit(path.join(name, child));
  };
  visit("");
  return found;
}

export function restore(dir: string, state: Snapshot) {
  fs.rmSync(dir, { recursive: true });
  for (const [name, { mode, link, content }] of Object.entries(state)) {
    const file = path.join(dir, name);
    if (link !== undefined) fs.symlinkSync(link, file);
    else if (content === undefined) fs.mkdirSync(file);
    else fs.writeFileSync(file, content, { encoding: "latin1", mode });
  }
}

/** Runs `work` once, and returns each different state of `place` that it passes through: before every write or child. */
export async function crashStates(place: Place, work: () => Promise<unknown>) {
  const states = new Map<string, Snapshot>();
  const watch = (module, name: string) => {
    const original = module[name];
    return vi.spyOn(module, name).mockImplementation((...args) => {
      const state = snapshot(place.dir);
      states.set(JSON.stringify(state), state);
      return original(...args);
    });
  };
  const spies = [...WRITERS.map((name) => watch(fs, name)), watch(childProcess, "spawn")];
  syncBuiltinESMExports();
  try {
    await work();
  } finally {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
  return [...states.values()];
}
