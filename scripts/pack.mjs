// Packs the chunks that a quick command needs into one script with its bytecode, for src/cli/start.ts. See adr/0028.
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Whatever these import statically is packed. The rest of dist/ is read file by file, when it is needed. */
const QUICK = ["src/cli/main.ts", "src/cli/commands/review.ts", "src/cli/commands/map.ts", "src/cli/show-chart.ts"];

/**
 * @param {string} dist
 * @param {import("esbuild").Metafile} metafile
 * @returns {Promise<string>} the pack's file name without its extension
 */
export async function writePack(dist, { outputs }) {
  const files = new Set(Object.keys(outputs).filter((file) => QUICK.includes(outputs[file]?.entryPoint ?? "")));
  for (const file of files) {
    for (const { path: imported, kind, external } of outputs[file]?.imports ?? []) {
      if (kind === "import-statement" && !external) files.add(imported);
    }
  }
  const factories = [...files].map(async (file) => {
    const name = path.basename(file);
    const code = await readFile(path.join(dist, name), "utf8");
    return `"./${name}": function (require, module, __dirname, __filename) {${code}\n}`;
  });
  const source = `({${(await Promise.all(factories)).join(",\n")}})`;

  // Left to itself, V8 would compile a function only when it is first called.
  setFlagsFromString("--no-lazy");
  const script = new Script(source);
  setFlagsFromString("--lazy");

  const name = `cli-pack-${createHash("sha256").update(source).digest("hex").slice(0, 8)}`;
  await writeFile(path.join(dist, `${name}.js`), source);
  await writeFile(
    path.join(dist, `${name}-${process.version}-${process.platform}-${process.arch}.v8`),
    script.createCachedData(),
  );
  return name;
}
