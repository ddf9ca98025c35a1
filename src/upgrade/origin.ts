// How this copy of commitbrief was installed, worked out from where it lies.
import fs from "node:fs";
import path from "node:path";
import { withSlashes } from "../install/layout.ts";
import { readManifest } from "../install/manifest.ts";
import { isTransient } from "../install/program.ts";
import { readOptionalText } from "../support/files.ts";

export type PackageManager = "npm" | "pnpm" | "yarn" | "bun";

export interface Managed {
  readonly kind: "managed";
  readonly manager: PackageManager;
  /** The folder whose node_modules holds this copy. */
  readonly owner: string;
  /** Where the manager is run: the package that lists commitbrief. Undefined for a global install. */
  readonly project: string | undefined;
  /** What the manager was asked for: a version range, a git URL, a path. Undefined when nothing recorded it. */
  readonly source: string | undefined;
  readonly dev: boolean;
}

export type Origin =
  | Managed
  | { readonly kind: "checkout" }
  | { readonly kind: "runner"; readonly source: string | undefined }
  | { readonly kind: "release" };

/** Where each manager keeps its global packages. npm's is the one that has no package.json. */
const GLOBAL_FOLDERS: readonly [PackageManager, RegExp][] = [
  ["bun", /\/install\/global$/],
  ["yarn", /\/yarn\/(data\/)?global$/i],
  ["pnpm", /\/global\/v?\d+(\/[^/]+)?$/],
];

const LOCK_FILES: readonly [PackageManager, string][] = [
  ["pnpm", "pnpm-lock.yaml"],
  ["bun", "bun.lock"],
  ["bun", "bun.lockb"],
  ["yarn", "yarn.lock"],
];

/** `root` is the folder of commitbrief's own package.json; `cwd` tells which package of a workspace is meant. */
export function findOrigin(root: string, cwd: string): Origin {
  const ownerPath = /^(.*?)\/(?:node_modules|\.pnpm|\.yarn)\//.exec(withSlashes(root))?.[1];
  if (ownerPath === undefined) {
    if (isTransient(root)) return { kind: "runner", source: undefined };
    return { kind: fs.existsSync(path.join(root, "scripts", "build.mjs")) ? "checkout" : "release" };
  }
  const owner = path.resolve(ownerPath);
  const listing = findListing(owner, cwd);
  // scripts/prepare.mjs writes this file when it builds from a git URL.
  const source = absolute(listing?.source, owner) ?? readOptionalText(path.join(root, "installed-from.txt"))?.trim();
  if (isTransient(root)) return { kind: "runner", source };

  const global = readManifest(owner) ? GLOBAL_FOLDERS.find(([, folder]) => folder.test(ownerPath))?.[0] : "npm";
  if (global) return { kind: "managed", manager: global, owner, project: undefined, source, dev: false };
  const manager = LOCK_FILES.find(([, file]) => fs.existsSync(path.join(owner, file)))?.[0] ?? "npm";
  return {
    kind: "managed",
    manager,
    owner,
    project: listing?.dir ?? owner,
    source: listing?.source,
    dev: listing?.dev ?? false,
  };
}

/** Managers store a local source relative to their own folder. */
function absolute(source: string | undefined, owner: string): string | undefined {
  return source?.replace(/^file:(\..*)/, (_, file: string) => `file:${withSlashes(path.resolve(owner, file))}`);
}

/** The closest package.json, from `cwd` up to `owner`, that depends on commitbrief. */
function findListing(owner: string, cwd: string): { dir: string; source: string; dev: boolean } | undefined {
  const dir = `${cwd}${path.sep}`.startsWith(`${owner}${path.sep}`) ? cwd : owner;
  const { dependencies, devDependencies } = readManifest(dir)?.data ?? {};
  const source = devDependencies?.commitbrief ?? dependencies?.commitbrief;
  if (source !== undefined) return { dir, source, dev: devDependencies?.commitbrief !== undefined };
  return dir === owner ? undefined : findListing(owner, path.dirname(dir));
}
