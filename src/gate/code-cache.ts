// Compiling the gate takes longer than running it, so the bytecode is kept between commits. See adr/0015.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { writeFileAtomic } from "../support/files.ts";

type Bundle = (load: NodeJS.Require, dirname: string, filename: string) => void;

/** A CommonJS file that exports nothing, as a function. */
export function compileCached(file: string, cacheFile: string): Bundle {
  const source = readFileSync(file);
  const code = `(function (require, __dirname, __filename) {${source}\n})`;
  const cachedData = readCache(cacheFile, source);
  const cached = cachedData && new Script(code, { filename: file, cachedData });
  if (cached && !cached.cachedDataRejected) return cached.runInThisContext();

  // Left to itself, V8 would compile only the functions that this one commit happens to call.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  // Under the same name, V8 would hand back what it compiled on refusing the cache.
  const script = new Script(code, { filename: `${file} (whole)` });
  setFlagsFromString("--lazy");
  saveCache(cacheFile, source, script.createCachedData());
  return script.runInThisContext();
}

/**
 * V8 refuses the bytecode of another Node, but notices neither other source of the same length nor damage.
 * So the file holds the source and the bytecode twice: comparing is quicker than loading any hash function.
 */
function readCache(cacheFile: string, source: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(cacheFile);
    const middle = (source.length + cache.length) / 2;
    const bytecode = cache.subarray(source.length, middle);
    const isSound = source.equals(cache.subarray(0, source.length)) && bytecode.equals(cache.subarray(middle));
    return isSound && bytecode.length > 0 ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(cacheFile: string, source: Buffer, bytecode: Buffer): void {
  try {
    writeFileAtomic(cacheFile, Buffer.concat([source, bytecode, bytecode]));
  } catch {
    // A full disk or a read-only git directory only makes the next commit slower.
  }
}
