// What each language's witnesses run with. Packages are pinned in eval/toolchains/ and installed under .cache/.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../src/support/errors.ts";
import { execute } from "./execute.ts";
import type { Language } from "./fixtures.ts";

type Command = readonly [string, ...string[]];

export interface Toolchain {
  programs: readonly string[];
  packages?: { manifests: string; install: Command };
  /** Entries of the installed folder that are linked into a witness's folder, unless it has its own. */
  links?: readonly string[];
  env?(installed: string): NodeJS.ProcessEnv;
  /** A step that both versions must pass before the witness runs. */
  compile?(files: readonly string[]): Command;
}

const node: Toolchain = {
  programs: ["node", "npm"],
  packages: { manifests: "node", install: ["npm", "install", "--no-package-lock"] },
  links: ["node_modules"],
  env: (installed) => ({ PATH: [path.join(installed, "node_modules/.bin"), process.env.PATH].join(path.delimiter) }),
};

export const TOOLCHAINS: Readonly<Record<Language, Toolchain>> = {
  javascript: node,
  typescript: node,
  go: {
    // The race detector needs a C compiler.
    programs: ["go", "cc"],
    packages: { manifests: "go", install: ["go", "mod", "download"] },
    links: ["go.mod", "go.sum"],
    // Without -trimpath, each new temporary folder would miss the build cache.
    env: () => ({ GOFLAGS: "-trimpath -buildvcs=false" }),
  },
  java: {
    programs: ["java", "javac", "mvn"],
    packages: {
      manifests: "java",
      install: ["mvn", "-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=lib"],
    },
    env: (installed) => ({
      CLASSPATH: ["classes", path.join(installed, "lib/*")].join(path.delimiter),
      // These programs end before the optimising compiler would pay for itself.
      JAVA_TOOL_OPTIONS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    }),
    compile: (files) => ["javac", "-parameters", "-d", "classes", ...files.filter((file) => file.endsWith(".java"))],
  },
  python: {
    programs: ["python3"],
    packages: {
      manifests: "python",
      install: ["python3", "-m", "pip", "install", "--quiet", "--target", "lib", "-r", "requirements.txt"],
    },
    env: (installed) => ({ PYTHONPATH: [".", path.join(installed, "lib")].join(path.delimiter) }),
  },
  php: { programs: ["php"] },
};

const INSTALL_LIMIT_MS = 600_000;

export function missingPrograms({ programs }: Toolchain): string[] {
  return programs.filter((program) => spawnSync("sh", ["-c", 'command -v "$1"', "sh", program]).status !== 0);
}

/** Installs a toolchain's packages, once for each content of its manifests, and returns their folder. */
export async function installPackages({ packages }: Toolchain): Promise<string> {
  const cache = path.resolve(".cache/toolchains");
  if (!packages) return cache;
  const source = path.resolve("eval/toolchains", packages.manifests);
  const hash = createHash("sha256");
  for (const file of readdirSync(source).sort()) hash.update(readFileSync(path.join(source, file)));
  const folder = path.join(cache, `${packages.manifests}-${hash.digest("hex").slice(0, 8)}`);
  const stamp = path.join(folder, "installed");
  if (existsSync(stamp)) return folder;

  console.log(`Installing the packages in eval/toolchains/${packages.manifests}`);
  cpSync(source, folder, { recursive: true });
  const { ending, output } = await execute(packages.install, {
    cwd: folder,
    env: process.env,
    timeout: INSTALL_LIMIT_MS,
  });
  if (ending !== "passed") {
    throw new UserError(`\`${packages.install.join(" ")}\` ${ending} in ${folder}:\n${output}`, {
      hint: "Check that the package registry can be reached, and run it again.",
    });
  }
  writeFileSync(stamp, "");
  return folder;
}
