// Runs a TypeScript file of this repository on any supported Node: node scripts/run.mjs FILE [ARGS...]
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { rawText } from "./esbuild-plugins.mjs";

const [script] = process.argv.splice(2, 1);
if (script === undefined) throw new Error("Usage: node scripts/run.mjs FILE [ARGS...]");

const outfile = path.resolve(".cache/run", `${script.replaceAll(/\W/g, "-")}.mjs`);
await build({
  entryPoints: [script],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
  plugins: [rawText],
});
process.setSourceMapsEnabled(true);
await import(pathToFileURL(outfile).href);
