#!/usr/bin/env node
// dist/cli.cjs: starts main.ts from the pack that scripts/pack.mjs builds. See adr/0028.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { compileFunction, Script } from "node:vm";

/** The pack's file name without its extension, filled in by the build. It changes with the content. */
declare const PACK: string;

type Factory = (load: (id: string) => unknown, module: { exports: unknown }, dirname: string, filename: string) => void;

const dist = import.meta.dirname;
const source = path.join(dist, `${PACK}.js`);
// Bytecode is safe only on the very Node that made it, and V8's own check is looser than that.
const bytecode = path.join(dist, `${PACK}-${process.version}-${process.platform}-${process.arch}.v8`);
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(source, "utf8"), { filename: source, cachedData });
const packed: Readonly<Record<string, Factory>> = script.runInThisContext();
const modules = new Map<string, { exports: unknown }>();

/** Stands in for `require` in every file of dist/, packed or not, so that each is loaded once. */
function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const loaded = modules.get(id);
  if (loaded) return loaded.exports;

  const module = { exports: {} };
  modules.set(id, module);
  const filename = path.join(dist, id);
  const parameters = ["require", "module", "__dirname", "__filename"];
  const factory = packed[id] ?? (compileFunction(readFileSync(filename, "utf8"), parameters, { filename }) as Factory);
  factory(load, module, dist, filename);
  return module.exports;
}

load("./cli-main.cjs");
