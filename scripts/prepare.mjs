// npm's `prepare`: builds dist/ in whatever state npm has left this folder. See adr/0021.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "..");
const { env } = process;
const isTemporaryClone = /[/\\]_cacache[/\\]tmp[/\\]git-clone/.test(root);

/** `npx <path>` and `npm install --global <git URL>` run this script without installing what it needs. */
function installBuildTools() {
  if (fs.existsSync(path.join(root, "node_modules", "esbuild"))) return;
  // The flags overrule those of the npm that started us, which reach this one through the environment.
  const flags = "--ignore-scripts --include=dev --include=optional --global=false --location=project --prefix=.";
  execSync(`npm ci ${flags} --dry-run=false --no-audit --no-fund`, { cwd: root, stdio: ["ignore", 2, 2] });
}

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone. That inherits `--global`, and so links the clone
 * where the package is about to be unpacked. Left there, the link would dangle as soon as the clone is deleted.
 */
function replaceGlobalLink() {
  const prefix = env.npm_config_global_prefix ?? "";
  const target = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "commitbrief");
  if (!fs.existsSync(target) || fs.realpathSync(target) !== fs.realpathSync(root)) return;
  fs.unlinkSync(target);
  fs.mkdirSync(target);
}

/**
 * npm forgets where a global package came from, and `commitbrief upgrade` needs to know.
 * @param {string} resolved a git URL, with the commit after `#`
 */
function rememberSource(resolved) {
  const holdsLogin = /^git\+https?:\/\/[^/]*@/.test(resolved);
  if (!holdsLogin) fs.writeFileSync(path.join(root, "installed-from.txt"), `${resolved.replace(/#.*/, "")}\n`);
}

// Of the two times that npm runs this script for a git URL, only the first, from the nested install, is told the URL.
const beingPrepared = env._PACOTE_NO_PREPARE_?.split("\n").at(-1);
if (isTemporaryClone && beingPrepared) rememberSource(beingPrepared);
else if (isTemporaryClone) replaceGlobalLink();
installBuildTools();
await import("./build.mjs");
