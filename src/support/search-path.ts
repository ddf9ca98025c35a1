// Finding programs on PATH.
import { existsSync, statSync } from "node:fs";
import path from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Windows spells the variable `Path`, and allows quotes around a folder. */
export function foldersOnPath(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? "").replaceAll('"', "").split(path.delimiter);
}

/**
 * The file that `name` stands for, found without starting it. On Windows that may be the `.cmd` that npm installs.
 * Relative folders are passed over, since they would lead into the repository.
 */
export function findProgram(name: string, env: Environment, platform = process.platform): string | undefined {
  const isWindows = platform === "win32";
  const names = isWindows ? [`${name}.exe`, `${name}.cmd`] : [name];
  return foldersOnPath(env)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => names.map((each) => path.join(folder, each)))
    .find((file) => existsSync(file) && statSync(file).isFile() && (isWindows || statSync(file).mode & 0o111));
}

/** What to start for `name`. Given a bare name, Windows would prefer a `git.exe` that the repository holds. */
export function programToStart(name: string, env: Environment, platform = process.platform): string {
  if (platform !== "win32") return name;
  const candidates = foldersOnPath(env)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, `${name}.exe`));
  // A path at which there is nothing fails in the same way as a name that is not found.
  return candidates.find((file) => existsSync(file)) ?? path.join(path.dirname(process.execPath), `${name}.exe`);
}
