// dist/ holds the code of its libraries, so it has to hold their licences.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const PACKAGE_DIR = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|notice|copying)/i;

/**
 * The folders of the packages that have code in these builds.
 * @param {readonly (import("esbuild").Metafile | undefined)[]} metafiles
 */
export function bundledPackages(metafiles) {
  return metafiles
    .flatMap((metafile) => Object.values(metafile?.outputs ?? {}))
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([source]) => PACKAGE_DIR.exec(source)?.[0] ?? []);
}

/**
 * @param {string} root
 * @param {readonly string[]} packageDirs from `root`
 */
export function licenceText(root, packageDirs) {
  const sections = [...new Set(packageDirs)].map((dir) => section(path.resolve(root, dir))).sort();
  const heading = "The files in this folder include code from the packages below, each under its own licence.";
  return `${[heading, ...new Set(sections)].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}

/** @param {string} dir */
function section(dir) {
  const { name, version, license, author } = JSON.parse(readFileSync(path.join(dir, "package.json"), "utf8"));
  const texts = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(dir, entry.name), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const credit = `By ${author?.name ?? author ?? `the authors of ${name}`}. The package ships no licence text.`;
  return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [credit])].join("\n\n");
}
