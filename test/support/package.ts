import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type Place, PROJECT } from "./sandbox.ts";

export const MANIFEST = JSON.parse(fs.readFileSync(path.join(PROJECT, "package.json"), "utf8"));

/** The built package less its scripts and bulky grammars. Packing the project would rebuild dist/ under other tests. */
export function builtPackage(place: Place, manifest = {}) {
  for (const part of ["dist", "node_modules/husky", "scripts/release.mjs"]) {
    fs.cpSync(path.join(PROJECT, part), place.path(part), {
      recursive: true,
      filter: (file) => !file.endsWith(".wasm"),
    });
  }
  place.write({ "package.json": JSON.stringify({ ...MANIFEST, scripts: {}, devDependencies: {}, ...manifest }) });
  return place;
}

/** For a test in which npm downloads: this computer's registry settings, with the sandbox's git and commitbrief. */
export function registryEnv({ box }: Place) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|GIT_|COMMITBRIEF_)/.test(name));
  return {
    ...Object.fromEntries(inherited),
    ...box.env,
    HOME: os.homedir(),
    GIT_CONFIG_GLOBAL: box.home.path(".gitconfig"),
    COMMITBRIEF_CONFIG: box.home.path("config.yml"),
  };
}
