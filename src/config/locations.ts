import { existsSync } from "node:fs";
import path from "node:path";
import { mainRoot, type Repository } from "../git/repository.ts";
import type { GitContext } from "../git/run.ts";
import { readOptionalFile, writeFileAtomic } from "../support/files.ts";

const FOLDER = ".commitbrief";
export const PERSONAL_CONFIG = `${FOLDER}/config.yml`;
export const BASELINE = `${FOLDER}/baseline.json`;
export const POLICY = `${FOLDER}/policy.yml`;
export const ALLOWED = `${FOLDER}/allowed.yml`;
export const GITLEAKS_CONFIG = ".gitleaks.toml";
export const GITLEAKS_IGNORE = ".gitleaksignore";

export function userConfigFile({ cwd, env }: GitContext): string {
  if (env.COMMITBRIEF_CONFIG) return path.resolve(cwd, env.COMMITBRIEF_CONFIG);
  const fromEnvironment = process.platform === "win32" ? env.USERPROFILE : env.HOME;
  return path.join(fromEnvironment || process.getBuiltinModule("node:os").homedir(), PERSONAL_CONFIG);
}

/** Where the personal config lies. git does not copy it into a linked worktree, so one without its own uses the main one's. */
export function personalRoot(repository: Repository): string {
  const [own, main] = [repository.root, mainRoot(repository)];
  return own === main || existsSync(personalConfigFile(own)) ? own : main;
}

export function personalConfigFile(root: string): string {
  return path.join(root, PERSONAL_CONFIG);
}

/** Keeps the personal files of `.commitbrief/` out of commits. Call it before writing one. */
export function ignorePersonalFiles(root: string): void {
  const text = completedIgnoreText(personalIgnoreFile(root));
  if (text !== undefined) writeFileAtomic(personalIgnoreFile(root), text);
}

export function personalIgnoreFile(root: string): string {
  return path.join(root, FOLDER, ".gitignore");
}

/** Undefined when the file names every personal file already. */
export function completedIgnoreText(file: string): string | undefined {
  const present = readOptionalFile(file)?.toString() ?? "";
  const lines = present.split(/\r?\n/);
  // A file that we create ignores itself, so that `git status` stays as it was, and what a killed write leaves.
  const wanted = [...(present ? [] : ["/.gitignore", "/*.tmp"]), "/config.yml", "/baseline.json"];
  const missing = wanted.filter((line) => !lines.includes(line) && !lines.includes(line.slice(1)));
  return missing.length > 0 ? `${present}${lines.at(-1) ? "\n" : ""}${missing.join("\n")}\n` : undefined;
}
