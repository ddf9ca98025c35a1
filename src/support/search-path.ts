// Finding programs on PATH.
import { existsSync } from "node:fs";
import path from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Windows spells the variable `Path`, and allows quotes around a folder. */
export function foldersOnPath(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? "").replaceAll('"', "").split(path.delimiter);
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
