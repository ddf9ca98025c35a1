import { readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import defaultRules from "../../../templates/COMMITBRIEF.md?raw";
import { UserError } from "../../support/errors.ts";
import { readOptionalText } from "../../support/files.ts";

export const RULES_FILE = "COMMITBRIEF.md";

export interface Rules {
  readonly text: string;
  /** Undefined for the built-in rules. */
  readonly file?: string;
}

/** The team's review rules, not yet masked; the built-in ones when the file is missing or says nothing. */
export function readRules(root: string): Rules {
  const file = findRulesFile(root);
  const text = file && withoutComments(readInside(root, file));
  return text ? { text, file } : { text: withoutComments(defaultRules) };
}

/** In any letter case, so that a repository is reviewed alike on every file system. */
export function findRulesFile(root: string): string | undefined {
  const names = readdirSync(root).filter((name) => name.toLowerCase() === RULES_FILE.toLowerCase());
  return names.includes(RULES_FILE) ? RULES_FILE : names[0];
}

/** A link could otherwise make a cloned repository send any of the user's files to the model. */
function readInside(root: string, name: string): string {
  const file = path.join(root, name);
  const text = readOptionalText(file, 1);
  if (text === undefined) return "";
  const [top] = path.relative(realpathSync(root), realpathSync(file)).split(path.sep);
  if (top !== ".." && top !== ".git" && !top?.endsWith(":")) return text;
  throw new UserError(`${name} links to a file outside the work tree.`, { hint: "Replace the link with a copy." });
}

function withoutComments(markdown: string): string {
  const [first = "", ...commented] = markdown.replace(/\r\n?/g, "\n").split("<!--");
  const rest = commented.map((piece) =>
    piece.includes("-->") ? piece.slice(piece.indexOf("-->") + 3) : `<!--${piece}`,
  );
  return [first, ...rest]
    .join("")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
