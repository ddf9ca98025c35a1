// Writes the library's type declarations: those that src/index.ts leads to, and no others.
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

const IMPORT = /(?<=from ")([^"]+)\.ts(?=")/g;

/**
 * @param {string} root
 * @param {string} folder
 */
export async function writeDeclarations(root, folder) {
  const emitted = await mkdtemp(path.join(os.tmpdir(), "commitbrief-types-"));
  try {
    const tsc = path.join(root, "node_modules/typescript/bin/tsc");
    await promisify(execFile)(
      process.execPath,
      [tsc, "-p", "scripts/tsconfig.declarations.json", "--outDir", emitted],
      { cwd: root },
    );

    const reached = new Set(["index"]);
    for (const name of reached) {
      const text = await readFile(path.join(emitted, "src", `${name}.d.ts`), "utf8");
      for (const [, target = ""] of text.matchAll(IMPORT)) reached.add(path.join(path.dirname(name), target));
      await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
      await writeFile(path.join(folder, `${name}.d.ts`), text.replace(IMPORT, "$1.js"));
    }
    // The library is CommonJS, which ES modules can import too, and its types must say so.
    await writeFile(path.join(folder, "package.json"), '{ "type": "commonjs" }\n');
  } finally {
    await rm(emitted, { recursive: true, force: true });
  }
}
