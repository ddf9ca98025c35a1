// Compiling the gate takes longer than running it, so the bytecode is kept between commits. See adr/0001.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { writeFileAtomic } from "../support/files.ts";

type Bundle = (load: NodeJS.Require, dirname: string, filename: string) => void;

/** A CommonJS file that exports nothing, as a function. */
export function compileCached(file: string, cacheFile: string): Bundle {
  const source = readFileSync(file);
  const code = `(function (require, __dirname, __filename) {${source}\n})`;
  const origin = Buffer.concat([Buffer.from(`${process.execPath} ${process.version} ${process.arch}\n`), source]);
  const cachedData = readCache(cacheFile, origin);
  const cached = cachedData && new Script(code, { filename: file, cachedData });
  if (cached && !cached.cachedDataRejected) return cached.runInThisContext();

  // Left to itself, V8 would compile only the functions that this one commit happens to call.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  // Under the same name, V8 would hand back what it compiled on refusing the cache.
  const script = new Script(code, { filename: `${file} (whole)` });
  setFlagsFromString("--lazy");
  saveCache(cacheFile, origin, script.createCachedData());
  return script.runInThisContext();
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
