// Builds dist/: self-contained CommonJS, which Node starts faster than ES modules. See adr/0001.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build, transform } from "esbuild";
import { copyGrammars } from "./copy-grammars.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { rawText, re2OnFirstUse, zodInEnglish } from "./esbuild-plugins.mjs";
import { formatsAsData } from "./formats-as-data.mjs";
import { bundledPackages, licenceText } from "./licences.mjs";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.join(root, "dist");
const { version } = JSON.parse(await readFile(path.join(root, "package.json"), "utf8"));

/** @satisfies {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: root,
  outdir: dist,
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20.17",
  format: "esm",
  mainFields: ["module", "main"],
  // cosmiconfig's TypeScript loader is never called: config files that are code are refused.
  external: ["typescript"],
  minify: true,
  metafile: true,
  write: false,
};

const STARTED_BY_NODE = ["gate.cjs", "cli.cjs"];

/** Entry points that share chunks, by their name in dist/. @type {Record<string, string>} */
const sharedEntries = { index: "src/index.ts" };

/**
 * Keeps what the gate loads with `import()` out of its file, by making each an entry of the shared build.
 * @type {import("esbuild").Plugin}
 */
const deferDynamicImports = {
  name: "defer-dynamic-imports",
  setup(builder) {
    builder.onResolve({ filter: /^\./ }, (args) => {
      if (args.kind !== "dynamic-import") return undefined;
      const source = path.resolve(args.resolveDir, args.path);
      // With the version in its name, an old gate never loads a new part while `upgrade` is replacing the files.
      const name = path
        .relative(path.join(root, "src"), source)
        .replace(/\.ts$/, `-${version}`)
        .replaceAll(path.sep, "-");
      sharedEntries[name] = source;
      return { path: `./${name}.cjs`, external: true };
    });
  },
};

/**
 * esbuild splits only ES modules, so each output is turned into CommonJS afterwards.
 * @param {import("esbuild").OutputFile} file
 */
async function writeAsCommonJs(file) {
  // web-tree-sitter declares its own `require`, which would hide the one that these calls are turned into.
  const text = file.text.replace(/\bimport\(("module"|"fs\/promises")\)/g, "process.getBuiltinModule($1)");
  const { code } = await transform(text, {
    format: "cjs",
    platform: "node",
    target: common.target,
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname", "import.meta.url": "__filename" },
  });
  const name = path.basename(file.path);
  const whole = STARTED_BY_NODE.includes(name) ? failingWhenCut(code) : code;
  // Node reads a file of plain ASCII a millisecond sooner. esbuild escapes strings, but not expressions or raw templates.
  const [unescaped] = (name.includes("-program-") && /.{0,20}\P{ASCII}/u.exec(code)) || [];
  if (unescaped) throw new Error(`${name} has to be ASCII. Write the last character of "${unescaped}" as an escape.`);
  await writeFile(file.path, whole, { mode: code.startsWith("#!") ? 0o755 : 0o644 });
}

/**
 * Puts code between braces. A file that was cut short is then a syntax error; otherwise it could end with status 0.
 * @param {string} code
 */
function failingWhenCut(code) {
  return `${code.replace(/^(#!.*\n)?/, "$1{(() => {")}})()}\n`;
}

const re2 = `re2js-${version}`;
const formatsFile = `formats-${version}.json`;
const formats = await formatsAsData(root, formatsFile);
const plugins = [rawText, re2OnFirstUse(re2), zodInEnglish, formats.plugin];
const gate = await build({
  ...common,
  entryPoints: {
    cli: "src/cli/start.ts",
    gate: "src/gate/main.ts",
    [`agent-program-${version}`]: "src/agents/program.ts",
    [`gate-program-${version}`]: "src/gate/program.ts",
    [`audit-worker-${version}`]: "src/audit/worker.ts",
    [re2]: "re2js",
  },
  plugins: [...plugins, deferDynamicImports],
});
const shared = await build({
  ...common,
  entryPoints: sharedEntries,
  splitting: true,
  plugins,
});

await rm(dist, { recursive: true, force: true });
await mkdir(dist);
await Promise.all([...gate.outputFiles, ...shared.outputFiles].map(writeAsCommonJs));
await writeFile(path.join(dist, formatsFile), formats.json);
const libraries = bundledPackages([gate.metafile, shared.metafile]);
await writeFile(path.join(dist, "THIRD-PARTY-LICENSES.txt"), licenceText(root, libraries));
await writeDeclarations(root, path.join(dist, "types"));
await copyGrammars(path.join(dist, "grammars"));
