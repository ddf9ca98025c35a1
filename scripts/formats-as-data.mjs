// Takes the table of secret formats out of the bundles, into a JSON file that is read when a scan first needs it.
import { build } from "esbuild";

const SOURCE = "src/leaks/formats/all.ts";

/**
 * @param {string} root the project's folder
 * @param {string} name what the JSON file is called, beside the bundles
 * @returns {Promise<{ json: string, plugin: import("esbuild").Plugin }>}
 */
export async function formatsAsData(root, name) {
  const built = await build({ absWorkingDir: root, entryPoints: [SOURCE], bundle: true, format: "esm", write: false });
  const table = await import(`data:text/javascript,${encodeURIComponent(built.outputFiles[0]?.text ?? "")}`);
  // V8 reads JSON sooner than the same value as a literal.
  const contents = `export const formats = () => require("./${name}");
    export const PREFIXES_BY_PAIR = JSON.parse(${JSON.stringify(JSON.stringify(table.PREFIXES_BY_PAIR))});`;
  return {
    json: JSON.stringify(table.formats()),
    plugin: {
      name: "formats-as-data",
      setup(builder) {
        builder.onResolve({ filter: new RegExp(`${name}$`) }, ({ path }) => ({ path, external: true }));
        builder.onLoad({ filter: new RegExp(`${SOURCE.replaceAll("/", ".")}$`) }, () => ({ contents }));
      },
    },
  };
}
