// Brings the clean packages into .cache/, each through its registry's own client.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { Package } from "./packages.ts";

export const CACHE = path.resolve(".cache/accuracy");

type Run = (program: string, ...args: string[]) => string;
/** Leaves the package's files in `into`. `run` starts programs in an empty folder, whose one file `archive` names. */
type Fetcher = (spec: string, into: string, run: Run, archive: () => string) => void;

const COMPILED = /site-packages|__pycache__|\.(?:so|a)$/;

const FETCHERS: Record<Package["registry"], Fetcher> = {
  npm(spec, into, run, archive) {
    run("npm", "pack", "--silent", spec);
    run("tar", "-xzf", archive(), "--strip-components=1", "-C", into);
  },
  pypi(spec, into, run, archive) {
    run("python3", "-m", "pip", "download", "--no-deps", "--no-binary", spec.replace(/==.*/, ""), spec);
    run("tar", "-xzf", archive(), "--strip-components=1", "-C", into);
  },
  go(spec, into, run) {
    const { Dir } = JSON.parse(run("go", "mod", "download", "-json", spec));
    run("cp", "-R", `${Dir}/.`, into);
    run("chmod", "-R", "u+w", into);
  },
  maven(spec, into, run, archive) {
    run("mvn", "--quiet", "dependency:copy", `-Dartifact=${spec}:jar:sources`, "-DoutputDirectory=.");
    run("unzip", "-qo", archive(), "-d", into);
  },
  debian(spec, into, run, archive) {
    run("apt-get", "download", spec);
    run("dpkg-deb", "--extract", archive(), into);
  },
  stdlib(spec, into, run) {
    const source =
      spec === "go"
        ? path.join(run("go", "env", "GOROOT"), "src")
        : run("python3", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))");
    cpSync(source, into, { recursive: true, filter: (file) => !COMPILED.test(file) });
  },
};

/** The folder that holds the package, fetched unless it is there already. */
export function fetchPackage(part: string, { registry, spec }: Package): string {
  const folder = path.join(CACHE, part, `${registry}-${spec.replace(/[^\w.]+/g, "-")}`);
  if (existsSync(folder)) return folder;

  console.error(`Fetching ${spec} (${registry})`);
  const scratch = path.join(CACHE, "scratch");
  const [cwd, into] = [path.join(scratch, "download"), path.join(scratch, "files")];
  rmSync(scratch, { recursive: true, force: true });
  for (const each of [cwd, into, path.dirname(folder)]) mkdirSync(each, { recursive: true });
  const run: Run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  FETCHERS[registry](spec, into, run, () => readdirSync(cwd).join());
  renameSync(into, folder);
  return folder;
}
