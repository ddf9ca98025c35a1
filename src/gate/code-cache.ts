// Compiling the gate takes longer than running it, so the bytecode is kept between commits. See adr/0001.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { writeFileAtomic } from "../support/files.ts";

interface Module {
  exports: { rehearse?(): void };
}

type Bundle = (load: NodeJS.Require, dirname: string, filename: string, module: Module) => void;

/**
 * Runs one of the hooks' programs, a CommonJS file beside this one, with its bytecode kept under `stateDir`.
 * Of the agents' program, a usual call needs so little that only what its `rehearse` runs is kept.
 */
export function runCached(name: "gate" | "agent", file: string, stateDir: string): void {
  const cacheFile = `${stateDir}/snapshots/${name}.v8`;
  const source = readFileSync(file);
  const code = `(function (require, __dirname, __filename, module) {${source}\n})`;
  const origin = Buffer.concat([Buffer.from(`${process.execPath} ${process.version} ${process.arch}\n`), source]);
  const cachedData = readCache(cacheFile, origin);
  const module: Module = { exports: {} };
  let script = cachedData && new Script(code, { filename: file, cachedData });
  if (!script || script.cachedDataRejected) {
    // Under the same name, V8 would hand back what it compiled on refusing the cache.
    const filename = `${file} (afresh)`;
    const fresh = name === "gate" ? compileWhole(code, filename) : new Script(code, { filename });
    process.once("exit", () => {
      module.exports.rehearse?.();
      saveCache(cacheFile, origin, fresh.createCachedData());
    });
    script = fresh;
  }
  const bundle: Bundle = script.runInThisContext();
  bundle(require, import.meta.dirname, file, module);
}

/** Left to itself, V8 would compile only the functions that this one commit happens to call. */
function compileWhole(code: string, filename: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  const script = new Script(code, { filename });
  setFlagsFromString("--lazy");
  return script;
}

/**
 * V8 accepts, and runs wrongly, bytecode that is damaged, is for other source of the same length, or is from another
 * release of the same Node line. So the file holds its origin (which Node, which source) and then the bytecode twice:
 * comparing is quicker than loading any hash function.
 */
function readCache(cacheFile: string, origin: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(cacheFile);
    const middle = (origin.length + cache.length) / 2;
    const bytecode = cache.subarray(origin.length, middle);
    const isSound = origin.equals(cache.subarray(0, origin.length)) && bytecode.equals(cache.subarray(middle));
    return isSound && bytecode.length > 0 ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(cacheFile: string, origin: Buffer, bytecode: Buffer): void {
  try {
    writeFileAtomic(cacheFile, Buffer.concat([origin, bytecode, bytecode]));
  } catch {
    // A full disk or a read-only git directory only makes the next commit slower.
  }
}
