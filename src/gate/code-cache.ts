// Compiling a hook takes longer than running it, so the bytecode is kept between runs. See adr/0001.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { writeFileAtomic } from "../support/files.ts";

interface Module {
  /** Runs what a usual call needs. V8 keeps only the functions that have run, and the first call may be an odd one. */
  exports: { rehearse?(): void };
}

type Bundle = (load: NodeJS.Require, dirname: string, filename: string, module: Module) => void;

/** Runs one of the hooks' programs, a CommonJS file of plain ASCII beside this one. Its bytecode is kept under `stateDir`. */
export function runCached(name: "gate" | "agent", file: string, stateDir: string): void {
  const cacheFile = `${stateDir}/snapshots/${name}.v8`;
  const source = readFileSync(file);
  const code = `(function (require, __dirname, __filename, module) {${source.toString("latin1")}\n})`;
  const origin = [Buffer.from(`${process.execPath} ${process.version} ${process.arch}\n`), source];
  const cachedData = readCache(cacheFile, origin);
  const script = new Script(code, { filename: file, cachedData });
  const module: Module = { exports: {} };
  if (!cachedData || script.cachedDataRejected) {
    process.once("exit", () => {
      module.exports.rehearse?.();
      saveCache(cacheFile, origin, script.createCachedData());
    });
  }
  const bundle: Bundle = script.runInThisContext();
  bundle(require, import.meta.dirname, file, module);
}

/**
 * V8 accepts, and runs wrongly, bytecode that is damaged, is for other source of the same length, or is from another
 * release of the same Node line. So the file holds its origin (which Node, which source) and then the bytecode twice:
 * comparing is quicker than loading any hash function.
 */
function readCache(cacheFile: string, origin: readonly Buffer[]): Buffer | undefined {
  try {
    let rest = readFileSync(cacheFile);
    for (const part of origin) {
      if (!part.equals(rest.subarray(0, part.length))) return undefined;
      rest = rest.subarray(part.length);
    }
    const bytecode = rest.subarray(0, rest.length / 2);
    return bytecode.length > 0 && bytecode.equals(rest.subarray(bytecode.length)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(cacheFile: string, origin: readonly Buffer[], bytecode: Buffer): void {
  try {
    writeFileAtomic(cacheFile, Buffer.concat([...origin, bytecode, bytecode]));
  } catch {
    // A full disk or a read-only git directory only makes the next run slower.
  }
}
