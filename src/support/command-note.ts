// Hints say to run `commitbrief …`, but whoever installed the hooks through npx has no such command.
import { existsSync } from "node:fs";
import path from "node:path";
import { type Environment, foldersOnPath } from "./search-path.ts";
import { shellWord } from "./shell.ts";

const NAMES_A_COMMAND =
  /commitbrief (config|dry-run|guard|init|install-hooks|leaks|providers|review|setup|trust|upgrade)\b/;

/** Folders that npx and hook managers put on PATH for one run. The user's shell does not have them. */
const LENT_FOLDER = /(node_modules[/\\]\.bin|commitbrief[/\\]bin)$/;

export function isOnPath(env: Environment): boolean {
  const folders = foldersOnPath(env).filter((folder) => !LENT_FOLDER.test(folder));
  // On Windows too, npm writes a file of this very name beside commitbrief.cmd.
  return folders.some((folder) => existsSync(path.join(folder, "commitbrief")));
}

/** `text`, followed by what to type when it names a command that the user's shell would not find. */
export function withCommandNote(text: string, env: Environment): string {
  // The plain search spares a clean commit the compiling of the pattern.
  if (!text.includes("commitbrief ") || !NAMES_A_COMMAND.test(text) || isOnPath(env)) return text;
  const substitute = substituteIn(env);
  return substitute ? `${text}\n\n\`commitbrief\` is not on PATH. In its place, type ${substitute}` : text;
}

/** Undefined when the user typed a path to the program, and so knows it. */
function substituteIn({ COMMITBRIEF_STATE_DIR: state, npm_command }: Environment): string | undefined {
  if (state) return shellWord(path.resolve(state, "bin", "commitbrief").replaceAll(path.sep, "/"));
  return npm_command === "exec" ? "npx and the package, as you did just now." : undefined;
}
