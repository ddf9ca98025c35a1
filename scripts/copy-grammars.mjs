// Ships tree-sitter as plain wasm files, so that users install no native code. See adr/0035.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(import.meta.url);

/** @param {string} folder */
export async function copyGrammars(folder) {
  const { runtime, grammars } = require("../src/syntax/grammars/wasm.json");
  await mkdir(folder, { recursive: true });
  for (const specifier of [runtime, ...Object.values(grammars), "../src/syntax/grammars/LICENSE"]) {
    // Not `copyFile`, which would keep the executable bit that some of them are published with.
    await writeFile(path.join(folder, path.basename(specifier)), await readFile(require.resolve(specifier)));
  }
}
