import { readFile } from "node:fs/promises";
import path from "node:path";

/**
 * Imports `./file?raw` as a string, as vitest does, so that hooks and templates stay real files.
 * @type {import("esbuild").Plugin}
 */
export const rawText = {
  name: "raw-text",
  setup(build) {
    build.onResolve({ filter: /\?raw$/ }, (args) => ({
      path: path.resolve(args.resolveDir, args.path.replace(/\?raw$/, "")),
      namespace: "raw-text",
    }));
    build.onLoad({ filter: /./, namespace: "raw-text" }, async (args) => ({
      contents: await readFile(args.path, "utf8"),
      loader: "text",
    }));
  },
};

/**
 * Loads re2js from a file of its own when `RE2JS` is first read. The scanner cannot wait for an `import()`, and most
 * commits never need the engine.
 * @param {string} name the entry point that holds it
 * @returns {import("esbuild").Plugin}
 */
export function re2OnFirstUse(name) {
  return {
    name: "re2-on-first-use",
    setup(build) {
      const namespace = "re2-on-first-use";
      build.onResolve({ filter: /^re2js$/ }, ({ kind, path }) =>
        kind === "entry-point" ? undefined : { path, namespace },
      );
      build.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace }, () => ({
        contents: `module.exports = { get RE2JS() { return require("./${name}.cjs").RE2JS; } };`,
      }));
    },
  };
}

/**
 * Leaves out zod's translations, which are half of it. The MCP SDK imports all of zod, so esbuild would keep them,
 * and every command would load them.
 * @type {import("esbuild").Plugin}
 */
export const zodInEnglish = {
  name: "zod-in-english",
  setup(build) {
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};
