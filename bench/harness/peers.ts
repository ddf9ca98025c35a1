// The other scanners, run as programs with their default rules. Validation and update checks are off.
import { spawnSync } from "node:child_process";
import type { Folder } from "./folder.ts";
import type { Contender } from "./measure.ts";

const SECRETLINT_RULES = JSON.stringify({ rules: [{ id: "@secretlint/secretlint-rule-preset-recommend" }] });
export const SECRETLINT = ["secretlint", "--secretlintrcJSON", SECRETLINT_RULES];
export const KINGFISHER = ["kingfisher", "--no-update-check", "scan", ".", "--no-validate"];
/** Each exits with one of these when it has found something, or nothing. */
export const EXITS = [0, 1, 200];

export function stagedScans(folder: Folder, files: readonly string[]): Contender[] {
  return thoseOnPath(folder, [
    ["gitleaks", "git", "--pre-commit", "--staged", "--no-banner"],
    ["betterleaks", "git", "--pre-commit", "--staged", "--no-banner"],
    [...KINGFISHER, "--staged"],
    // It does not read git, so it is given the staged files, as lint-staged would.
    [...SECRETLINT, ...files],
  ]);
}

/** secretlint has none. */
export function historyScans(folder: Folder): Contender[] {
  return thoseOnPath(folder, [["gitleaks", "git", "--no-banner"], ["betterleaks", "git", "--no-banner"], KINGFISHER]);
}

function thoseOnPath(folder: Folder, commands: readonly string[][]): Contender[] {
  return commands
    .map((command) => ({ name: command[0] ?? "", folder, command, exits: EXITS }))
    .filter(({ name }) => isOnPath(name));
}

/** Says so when it is not. */
export function isOnPath(name: string): boolean {
  const isFound = spawnSync("sh", ["-c", 'command -v "$1"', "sh", name]).status === 0;
  if (!isFound) console.log(`${name} is not on PATH, so it is left out.`);
  return isFound;
}
