import defaultRules from "../../templates/COMMITBRIEF.md?raw";
import { type ProjectFiles, readProjectText } from "../config/project-files.ts";

export const RULES_FILE = "COMMITBRIEF.md";

export interface Rules {
  readonly text: string;
  /** Undefined for the built-in rules. */
  readonly file?: string;
}

/** The team's review rules, not yet masked; the built-in ones when the file is missing or says nothing. */
export function readRules(project: ProjectFiles): Rules {
  const file = findRulesFile(project);
  const text = file && withoutComments(readProjectText(project, file, { limitMiB: 1, contained: true }) ?? "");
  return text ? { text, file } : { text: withoutComments(defaultRules) };
}

/** In any letter case, so that a repository is reviewed alike on every file system. */
export function findRulesFile(project: ProjectFiles): string | undefined {
  const names = project.namesAtRoot().filter((name) => name.toLowerCase() === RULES_FILE.toLowerCase());
  return names.includes(RULES_FILE) ? RULES_FILE : names[0];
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
